#include "graph/advice/plan/candidates.hpp"

#include <algorithm>
#include <set>

#include "graph/advice/plan/keep_reason.hpp"
#include "graph/support/sorted.hpp"

namespace includelens::advice {
namespace {

constexpr std::size_t largestGroup = 16;

/// Trying a line in or below a tangle takes a pass over all its files, so a large one has few lines tried.
constexpr std::size_t largestSmallTangle = 32;
constexpr std::size_t maxLinesTimesFiles = 20'000;

/// Returns the lines that may go and are worth a trial.
std::set<NodeLine> linesToTry(const Project& project, const Needs& needs, const BuildCosts& costs,
                              bool editsPublic) {
  Removal lines;
  for (const NodeId file : project.scan().files()) {
    for (const NodeLink& link : project[file].links) {
      if (!reasonToKeep(project, needs, {file, link.line}, editsPublic)) lines.push_back({file, link.line});
    }
  }
  std::ranges::stable_sort(lines, std::greater(), [&](NodeLine line) {
    return costs.ofLine({project.scanned(line.file), line.line}).codeBytes;
  });
  for (const NodeId first : project.files()) {
    const Node& file = project[first];
    if (file.placeInTangle != 0 || file.tangle.size() <= largestSmallTangle) continue;
    Removal kept;
    std::size_t reached = 0;
    for (const NodeLine line : lines) {
      if (!file.reach.has(line.file) || reached++ <= maxLinesTimesFiles / file.tangle.size())
        kept.push_back(line);
    }
    lines = std::move(kept);
  }
  return {lines.begin(), lines.end()};
}

/// Returns for each target the lines that include it, or a header at least half of whose code comes from it.
std::vector<Removal> linesBringingMostly(const MergedGraph& graph, const std::vector<Removal>& byTarget) {
  std::vector<Removal> lines(byTarget.size());
  for (const NodeId other : graph.scan().files()) {
    if (byTarget[other].empty()) continue;
    graph[other].reach.forEachNotIn({}, [&](NodeId target) {
      if (!byTarget[target].empty() && 2 * graph[target].reachBytes >= graph[other].reachBytes)
        append(lines[target], byTarget[other]);
    });
  }
  return lines;
}

}  // namespace

// Two lines that each bring <regex> save something only together. Such lines tend to share a file or a
// target.
std::vector<Candidate> findCandidates(const Project& project, const Needs& needs, const BuildCosts& costs,
                                      bool editsPublic) {
  const Scan& scan = project.scan();
  std::vector<Candidate> candidates;
  const auto addGroup = [&](Removal lines, std::int64_t promise) {
    if (lines.size() < 2) return;
    std::ranges::stable_sort(lines, std::greater(),
                             [&](NodeLine line) { return project.readersOf(line.file).size(); });
    candidates.push_back({firstOf(std::move(lines), largestGroup), promise});
  };

  const std::set<NodeLine> open = linesToTry(project, needs, costs, editsPublic);
  std::vector<Removal> byTarget(project.capacity());
  for (const NodeId file : scan.files()) {
    Removal inFile;
    std::int64_t promise = 0;
    for (const NodeLink& link : project[file].links) {
      const NodeLine line{file, link.line};
      if (!open.contains(line) || (!inFile.empty() && inFile.back() == line)) continue;
      candidates.push_back({{line}, costs.ofLine({project.scanned(line.file), line.line}).codeBytes});
      promise += candidates.back().promise;
      inFile.push_back(line);
      byTarget[link.target].push_back(line);
    }
    addGroup(std::move(inFile), promise);
  }

  std::vector<Removal> wider = linesBringingMostly(project, byTarget);
  std::vector<std::int64_t> promiseOfHeader(project.capacity());
  for (const HeaderSaving& header : costs.mostExpensiveHeaders())
    promiseOfHeader[header.file] = header.saves.codeBytes;
  for (const NodeId target : scan.files()) {
    if (byTarget[target].empty()) continue;
    // The lines that have to stay still pull the header in.
    const std::int64_t promise =
        promiseOfHeader[target] * std::ssize(byTarget[target]) / std::ssize(project[target].includedAt);
    addGroup(byTarget[target], promise);
    if (wider[target].size() > byTarget[target].size()) addGroup(std::move(wider[target]), promise);
  }
  return candidates;
}

}  // namespace includelens::advice

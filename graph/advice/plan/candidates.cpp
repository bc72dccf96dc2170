#include "graph/advice/plan/candidates.hpp"

#include <algorithm>

#include "graph/advice/plan/keep_reason.hpp"
#include "graph/support/sorted.hpp"

namespace includelens::advice {
namespace {

constexpr std::size_t largestGroup = 16;

/// Trying a line takes a pass over its whole tangle, so in a larger one only those that pay today are tried.
constexpr std::size_t largestTangleSearched = 64;

/// Returns for each target the lines that include it, or a header at least half of whose code comes from it.
std::vector<Removal> linesBringingMostly(const Project& project, const std::vector<Removal>& byTarget) {
  std::vector<Removal> lines(byTarget.size());
  for (const FileId other : project.scan().files()) {
    if (byTarget[other].empty()) continue;
    project[other].reach.forEachNotIn({}, [&](FileId target) {
      if (!byTarget[target].empty() && 2 * project[target].reachBytes >= project[other].reachBytes)
        append(lines[target], byTarget[other]);
    });
  }
  return lines;
}

}  // namespace

// Lines that save something only when removed together tend to share a file or a target.
std::vector<Candidate> findCandidates(const Project& project, const Needs& needs, const BuildCosts& costs,
                                      bool editsPublic, std::int64_t leastPromise) {
  const Scan& scan = project.scan();
  std::vector<Candidate> candidates;
  const auto addGroup = [&](Removal lines, std::int64_t promise) {
    if (lines.size() < 2) return;
    std::ranges::stable_sort(lines, std::greater(),
                             [&](FileLine line) { return scan.readersOf(line.file).size(); });
    candidates.push_back({firstOf(std::move(lines), largestGroup), promise});
  };

  std::vector<Removal> byTarget(project.capacity());
  for (const FileId file : scan.files()) {
    Removal inFile;
    std::int64_t promise = 0;
    for (const Link& link : project[file].links) {
      const FileLine line{file, link.line};
      if (project[file].tangle.size() > largestTangleSearched && costs.ofLine(line).codeBytes < leastPromise)
        continue;
      if (reasonToKeep(project, needs, line, editsPublic) || (!inFile.empty() && inFile.back() == line))
        continue;
      candidates.push_back({{line}, costs.ofLine(line).codeBytes});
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
  for (const FileId target : scan.files()) {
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

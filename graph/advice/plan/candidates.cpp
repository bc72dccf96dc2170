#include "graph/advice/plan/candidates.hpp"

#include <algorithm>

#include "graph/advice/plan/keep_reason.hpp"
#include "graph/support/sorted.hpp"

namespace includelens::advice {
namespace {

constexpr std::size_t largestGroup = 16;

/// Returns the lines that include `target`, or a header at least half of whose code comes from `target`.
Removal linesBringingMostly(FileId target, const Project& project, const std::vector<Removal>& byTarget) {
  Removal lines;
  for (const FileId other : project.scan().files()) {
    if (byTarget[other].empty() || !project[other].reach.has(target)) continue;
    if (other != target && 2 * project[target].reachBytes < project[other].reachBytes) continue;
    append(lines, byTarget[other]);
  }
  return lines;
}

}  // namespace

// Lines that save something only when removed together tend to share a file or a target.
std::vector<Candidate> findCandidates(const Project& project, const Needs& needs, const BuildCosts& costs,
                                      bool editsPublic) {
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
      if (reasonToKeep(project, needs, line, editsPublic) || (!inFile.empty() && inFile.back() == line))
        continue;
      candidates.push_back({{line}, costs.ofLine(line).codeBytes});
      promise += candidates.back().promise;
      inFile.push_back(line);
      byTarget[link.target].push_back(line);
    }
    addGroup(std::move(inFile), promise);
  }

  std::vector<std::int64_t> promiseOfHeader(project.capacity());
  for (const HeaderSaving& header : costs.mostExpensiveHeaders())
    promiseOfHeader[header.file] = header.saves.codeBytes;
  for (const FileId target : scan.files()) {
    if (byTarget[target].empty()) continue;
    // The lines that have to stay still pull the header in.
    const std::int64_t promise =
        promiseOfHeader[target] * std::ssize(byTarget[target]) / std::ssize(project[target].includedAt);
    addGroup(byTarget[target], promise);
    Removal wider = linesBringingMostly(target, project, byTarget);
    if (wider.size() > byTarget[target].size()) addGroup(std::move(wider), promise);
  }
  return candidates;
}

}  // namespace includelens::advice

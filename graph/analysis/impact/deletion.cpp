#include "graph/analysis/impact/deletion.hpp"

#include "graph/cost/build_costs.hpp"
#include "graph/scan/limits.hpp"

namespace includelens {

Deletion deleteIncludes(const Snapshot& snapshot, const LinesByFile& lines, const TaskControl& control) {
  const Scan& before = snapshot.requireScan();
  InputChanges changes;
  for (const auto& [path, numbers] : lines) {
    const std::optional<FileId> file = before.find(path);
    std::string text = file ? before.textOf(*file) : "";
    try {
      if (!file) text = snapshot.fileSystem().readText(path, scan::limits::sourceBytes);
      changes.replaced[path] = std::make_shared<std::string>(withIncludesDeleted(text, numbers));
    } catch (const InputError& error) {
      throw InputError(snapshot.shownPath(path) + ": " + error.what());
    }
  }
  const std::shared_ptr<const Scan> after = before.updated(changes, control);
  return {after, savingBetween(before, *after, control)};
}

std::vector<Problem> newProblems(const Scan& before, const Scan& after) {
  std::set<std::pair<std::string, std::string>> known;
  for (const Problem& problem : before.problems()) known.emplace(problem.path, problem.message);
  std::vector<Problem> problems = after.problems();
  std::erase_if(problems,
                [&](const Problem& problem) { return known.contains({problem.path, problem.message}); });
  return problems;
}

}  // namespace includelens

#include "graph/moves/move_check.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "graph/support/sorted.hpp"

namespace includelens {
namespace {

InputChanges changesFor(const Snapshot& snapshot, const MovedTree& tree, const ReplacedTexts& rewritten,
                        const TaskControl& control) {
  const Scan& scan = *snapshot.scan();
  InputChanges changes{.replaced = tree.placeholders()};
  for (const std::string& path : tree.movedFiles()) {
    if (const std::optional<FileId> file = scan.find(path))
      changes.replaced[tree.after(path)] = std::make_shared<const std::string>(scan.textOf(*file));
  }
  for (const auto& [path, text] : rewritten) changes.replaced[tree.after(path)] = text;
  auto database = std::make_shared<Database>(scan.database().narrowedTo({}));
  database->entries = tree.after(scan.database().entries, control);
  if (database->entries != scan.database().entries) changes.database = std::move(database);
  return changes;
}

class UnitComparer {
public:
  UnitComparer(const Snapshot& snapshot, const MovedTree& tree, const Scan& after)
      : root_(snapshot.root()), before_(*snapshot.scan()), after_(after) {
    for (const std::string& path : tree.movedFiles()) {
      if (const std::optional<FileId> file = before_.find(path)) newPaths_[*file] = tree.after(path);
    }
  }

  /// Later differences follow from the first, so only that is reported. The result is empty if there is none.
  std::string firstDifference(UnitIndex unit) const {
    const UnitGraph before = before_.graphOf(unit);
    const UnitGraph after = after_.graphOf(unit);
    if (before.entries.empty() || after.entries.empty()) return {};
    return differenceIn({before, before_.branchesByEntry(unit), 0}, {after, after_.branchesByEntry(unit), 0});
  }

private:
  struct Position {
    const UnitGraph& graph;
    const std::vector<std::span<const std::uint32_t>>& branches;
    EntryIndex entry;

    FileId file() const { return graph.entries[entry].file; }
    Position at(EntryIndex other) const { return {graph, branches, other}; }
  };

  const std::string& newPathOf(FileId file) const {
    const auto moved = newPaths_.find(file);
    return moved == newPaths_.end() ? before_.pathOf(file) : moved->second;
  }
  std::string_view shown(const std::string& path) const { return displayPath(root_, path); }

  // Files are compared in the order of reading. The scanner's limit on nesting bounds the recursion.
  std::string differenceIn(const Position& before, const Position& after) const {
    const std::string_view name = shown(newPathOf(before.file()));
    const bool sameBranches = std::ranges::equal(before.branches[before.entry], after.branches[after.entry]);
    const std::span<const UnitGraph::Edge> oldEdges = before.graph.edgesOf(before.entry);
    const std::span<const UnitGraph::Edge> newEdges = after.graph.edgesOf(after.entry);
    for (std::size_t at = 0; at < std::max(oldEdges.size(), newEdges.size()); ++at) {
      const bool wasRead =
          at < oldEdges.size() && (at >= newEdges.size() || oldEdges[at].line <= newEdges[at].line);
      const bool isRead =
          at < newEdges.size() && (at >= oldEdges.size() || newEdges[at].line <= oldEdges[at].line);
      if (wasRead != isRead && !sameBranches) break;
      const std::string was = wasRead ? newPathOf(before.at(oldEdges[at].to).file()) : "nothing";
      const std::string is = isRead ? after_.pathOf(after.at(newEdges[at].to).file()) : "nothing";
      if (was != is) {
        const std::uint32_t line = (wasRead ? oldEdges : newEdges)[at].line;
        return fmt::format(
            "{} will find {} instead of {}.",
            line == 0 ? fmt::format("The compile command of {}", name) : fmt::format("{}:{}", name, line),
            shown(is), shown(was));
      }
      if (oldEdges[at].kind == UnitGraph::EdgeKind::skipped || oldEdges[at].to <= before.entry) continue;
      if (std::string inner = differenceIn(before.at(oldEdges[at].to), after.at(newEdges[at].to));
          !inner.empty())
        return inner;
    }
    return sameBranches ? "" : fmt::format("{} will take another #if branch.", name);
  }

  const std::string& root_;
  const Scan& before_;
  const Scan& after_;
  std::map<FileId, std::string> newPaths_;
};

}  // namespace

std::vector<std::string> checkMove(const Snapshot& snapshot, const MovedTree& tree,
                                   const ReplacedTexts& rewritten, const TaskControl& control) {
  if (!snapshot.scan()) return {};
  const Scan& before = *snapshot.scan();
  const std::shared_ptr<const Scan> after =
      before.updated(changesFor(snapshot, tree, rewritten, control), control);
  const std::vector<std::optional<UnitIndex>> unchanged = after->unchangedSince(before);
  const UnitComparer comparer(snapshot, tree, *after);
  std::vector<std::string> warnings(before.unitCount());
  parallelFor(control, {}, warnings.size(), [&](std::size_t unit, unsigned) {
    if (!unchanged[unit]) warnings[unit] = comparer.firstDifference(static_cast<UnitIndex>(unit));
  });
  std::erase(warnings, "");
  return sortedUnique(std::move(warnings));
}

}  // namespace includelens

#include "graph/diff/growth.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <mutex>
#include <set>
#include <tuple>
#include <unordered_map>

#include "graph/model/entry_tree.hpp"
#include "graph/support/paths.hpp"

namespace includelens {
namespace {

using CauseKind = GrowthCause::Kind;
using CauseKey = std::tuple<CauseKind, FileLine, FileId>;
using CostByCause = std::map<CauseKey, Cost>;

Cost costOfEntries(const UnitGraph& graph) {
  Cost sum;
  for (const UnitGraph::Entry& entry : graph.entries) sum += entry.sizePerEntry();
  return sum;
}

/// Attributes the change in one unit to its causes.
class UnitComparison {
public:
  UnitComparison(const Scan& names, const std::string& root) : names_(names), root_(root) {}

  CostByCause compare(const UnitGraph& before, const UnitGraph& after) {
    chargeEntries(after, before, CauseKind::added, 1);
    chargeEntries(before, after, CauseKind::removed, -1);
    const CauseKind kind = before.entries.empty()  ? CauseKind::newUnit
                           : after.entries.empty() ? CauseKind::deletedUnit
                                                   : CauseKind::edited;
    for (const auto& [file, cost] : ownChange_) {
      if (cost.codeBytes != 0) causes_[{kind, {file, 1}, file}] += cost;
    }
    return std::move(causes_);
  }

private:
  /// Charges each entry that `other` lacks to the include through which it came. The rest count as their
  /// files' own change, where equal bytes cancel.
  void chargeEntries(const UnitGraph& graph, const UnitGraph& other, CauseKind kind, std::int64_t sign) {
    const std::vector<bool> surplus = surplusEntries(graph, other);
    const EntryTree tree(graph);
    for (EntryIndex entry = 0; entry < graph.entries.size(); ++entry) {
      const Cost cost = graph.entries[entry].sizePerEntry() * sign;
      if (!surplus[entry]) {
        ownChange_[graph.entries[entry].file] += cost;
        continue;
      }
      EntryIndex first = entry;
      const auto includerOf = [&](EntryIndex child) { return graph.entries[tree.parentOf(child)].file; };
      while (tree.parentOf(first) != 0 &&
             (surplus[tree.parentOf(first)] || !isWithin(root_, names_.pathOf(includerOf(first))))) {
        first = tree.parentOf(first);
      }
      const bool isForced = tree.lineOf(first) == 0;
      // The units that come and go take their forced includes along, whatever the commands.
      const FileLine at = isForced && !other.entries.empty()
                              ? FileLine{names_.idOf(names_.database().path), 0}
                              : FileLine{includerOf(first), std::max(tree.lineOf(first), 1U)};
      causes_[{kind, at, graph.entries[first].file}] += cost;
    }
  }

  /// When a file is entered more often than in `other`, the entries with a new includer are the surplus, and
  /// then the last ones.
  static std::vector<bool> surplusEntries(const UnitGraph& graph, const UnitGraph& other) {
    std::unordered_map<FileId, int> excess;
    for (const UnitGraph::Entry& entry : graph.entries) ++excess[entry.file];
    for (const UnitGraph::Entry& entry : other.entries) --excess[entry.file];
    std::set<std::pair<FileId, FileId>> otherIncludes;
    const EntryTree otherTree(other);
    for (EntryIndex entry = 1; entry < other.entries.size(); ++entry) {
      const FileId file = other.entries[entry].file;
      if (excess[file] > 0) otherIncludes.emplace(other.entries[otherTree.parentOf(entry)].file, file);
    }
    const EntryTree tree(graph);
    std::vector<bool> surplus(graph.entries.size());
    for (const bool anyIncluder : {false, true}) {
      for (auto entry = static_cast<EntryIndex>(graph.entries.size()); entry-- > 1;) {
        const FileId file = graph.entries[entry].file;
        if (surplus[entry] || excess[file] <= 0) continue;
        if (!anyIncluder && otherIncludes.contains({graph.entries[tree.parentOf(entry)].file, file}))
          continue;
        surplus[entry] = true;
        --excess[file];
      }
    }
    return surplus;
  }

  const Scan& names_;
  const std::string& root_;
  std::unordered_map<FileId, Cost> ownChange_;
  CostByCause causes_;
};

/// Sets the line of the first difference, or the kind if there is none.
void locateEdit(GrowthCause& cause, const ScanPair& scans) {
  const std::optional<FileId> earlierId = scans.earlierIdOf(cause.at.file);
  std::string earlier = earlierId ? scans.before().textOf(*earlierId) : "";
  std::string later = scans.after().textOf(cause.at.file);
  std::erase(earlier, '\r');
  std::erase(later, '\r');
  if (earlier == later) {
    cause.kind = CauseKind::branches;
    return;
  }
  cause.at.line = 1 + static_cast<std::uint32_t>(
                          std::count(later.begin(), std::ranges::mismatch(later, earlier).in1, '\n'));
}

}  // namespace

Growth growthBetween(const ScanPair& scans, const std::string& root, const TaskControl& control) {
  const Scan& after = scans.after();
  Growth growth;
  std::mutex mutex;
  std::map<CauseKey, GrowthCause> causes;
  parallelFor(control, "Measuring", scans.units().size(), [&](std::size_t index, unsigned) {
    const ScanPair::Units units = scans.units()[index];
    const UnitGraph earlier = units.before ? scans.earlierGraphOf(*units.before) : UnitGraph();
    const UnitGraph later = units.after ? after.graphOf(*units.after) : UnitGraph();
    const CostByCause shares =
        readsTheSame(earlier, later) ? CostByCause() : UnitComparison(after, root).compare(earlier, later);
    const std::scoped_lock lock(mutex);
    growth.before += costOfEntries(earlier);
    growth.after += costOfEntries(later);
    growth.changedUnits += costOfEntries(earlier).codeBytes != costOfEntries(later).codeBytes ? 1 : 0;
    for (const auto& [key, cost] : shares) {
      const auto& [kind, at, target] = key;
      GrowthCause& cause = causes.emplace(key, GrowthCause{kind, at, target}).first->second;
      cause.cost += cost;
      ++cause.units;
    }
  });
  for (auto& [key, cause] : causes) {
    if (cause.cost.codeBytes == 0) continue;
    if (cause.kind == CauseKind::edited) locateEdit(cause, scans);
    growth.causes.push_back(cause);
  }
  std::ranges::sort(growth.causes, {}, [&](const GrowthCause& cause) {
    return std::tuple(-std::abs(cause.cost.codeBytes), std::string_view(after.pathOf(cause.at.file)),
                      cause.at.line, cause.kind, std::string_view(after.pathOf(cause.target)));
  });
  return growth;
}

}  // namespace includelens

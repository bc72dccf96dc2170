#include "graph/check/suspects.hpp"

#include <algorithm>
#include <unordered_map>

#include "graph/model/entry_tree.hpp"
#include "graph/model/unit_walk.hpp"

namespace includelens {
namespace {

bool isWrittenInclude(const UnitGraph::Edge& edge) {
  return edge.kind == UnitGraph::EdgeKind::entered || edge.kind == UnitGraph::EdgeKind::skipped;
}

class SuspectFinder {
public:
  SuspectFinder(const UnitGraph& graph, UnitIndex unit, const FileRoles& roles)
      : graph_(graph), unit_(unit), roles_(roles), tree_(graph) {}

  std::vector<Suspect> find(const CheckSettings& settings) {
    findMissingGuards();
    for (std::size_t rule = 0; rule < settings.rules.size(); ++rule)
      findForbidden(rule, settings.rules[rule].transitive);
    for (std::size_t budget = 0; budget < settings.budgets.size(); ++budget)
      findOverBudget(budget, settings.budgets[budget]);
    return std::move(suspects_);
  }

private:
  FileId fileOf(EntryIndex entry) const { return graph_.entries[entry].file; }
  EntryIndex entryCount() const { return static_cast<EntryIndex>(graph_.entries.size()); }

  /// If a second entry reads other code than the first, conditions inside the file are doing a guard's work.
  void findMissingGuards() {
    std::unordered_map<FileId, EntryIndex> firstEntries;
    for (EntryIndex entry = 0; entry < entryCount(); ++entry) {
      if (!roles_.lacksGuard(fileOf(entry))) continue;
      const EntryIndex first = firstEntries.emplace(fileOf(entry), entry).first->second;
      const auto edges = graph_.edgesOf(entry);
      // A header that only includes other headers is as guarded as they are.
      if (graph_.entries[entry].codeBytes == 0 && !edges.empty()) continue;
      if (first != entry && graph_.entries[first].codeBytes == graph_.entries[entry].codeBytes &&
          std::ranges::find(edges, UnitGraph::EdgeKind::sameFile, &UnitGraph::Edge::kind) == edges.end()) {
        suspects_.push_back({{CheckKind::missingGuard, 0, {fileOf(entry), 0}}, unit_, first, entry});
      }
    }
  }

  /// Returns the entries that a file under the rule must not include. A route through another such file is
  /// reported in that file alone.
  std::vector<bool> offLimits(std::size_t rule, bool transitive) const {
    std::vector<bool> barred(entryCount());
    for (EntryIndex entry = 0; entry < entryCount(); ++entry)
      barred[entry] = roles_.isDeniedBy(rule, fileOf(entry));
    for (bool grew = transitive; grew;) {
      grew = false;
      for (EntryIndex entry = entryCount(); entry-- > 0;) {
        if (barred[entry] || roles_.isRuledBy(rule, fileOf(entry))) continue;
        if (std::ranges::any_of(graph_.edgesOf(entry),
                                [&](const UnitGraph::Edge& edge) { return barred[edge.to]; })) {
          barred[entry] = true;
          grew = true;
        }
      }
    }
    return barred;
  }

  std::vector<FileId> firstDeniedFrom(EntryIndex start, std::size_t rule, std::vector<bool> open) const {
    std::vector<FileId> denied;
    open[start] = false;
    for (std::vector pending{start}; !pending.empty();) {
      const EntryIndex entry = pending.back();
      pending.pop_back();
      if (roles_.isDeniedBy(rule, fileOf(entry))) {
        denied.push_back(fileOf(entry));
        continue;
      }
      for (const UnitGraph::Edge& edge : graph_.edgesOf(entry)) {
        if (open[edge.to]) pending.push_back(edge.to);
        open[edge.to] = false;
      }
    }
    return denied;
  }

  void findForbidden(std::size_t rule, bool transitive) {
    std::vector<bool> barred;
    for (EntryIndex entry = 0; entry < entryCount(); ++entry) {
      if (!roles_.isRuledBy(rule, fileOf(entry))) continue;
      if (barred.empty()) barred = offLimits(rule, transitive);
      for (const UnitGraph::Edge& edge : graph_.edgesOf(entry)) {
        if (!isWrittenInclude(edge) || !barred[edge.to]) continue;
        for (const FileId denied : firstDeniedFrom(edge.to, rule, barred))
          suspects_.push_back(
              {{CheckKind::forbidden, rule, {fileOf(entry), edge.line}, denied}, unit_, entry, edge.to});
      }
    }
  }

  void findOverBudget(std::size_t index, const SizeBudget& budget) {
    // A file reaches no more than its includer does.
    std::vector<bool> fits(entryCount());
    for (EntryIndex entry = 0; entry < entryCount(); ++entry) {
      fits[entry] = entry != 0 && fits[tree_.parentOf(entry)];
      if (fits[entry] || !roles_.hasBudget(index, fileOf(entry))) continue;
      const Size size = UnitWalk(graph_, {&entry, 1}).size();
      fits[entry] = size.codeBytes <= budget.maxCodeBytes.value_or(INT64_MAX) &&
                    size.files <= budget.maxFiles.value_or(INT64_MAX);
      if (!fits[entry]) {
        suspects_.push_back(
            {{CheckKind::budget, index, {fileOf(entry), 0}}, unit_, entry, entry, size.codeBytes});
      }
    }
  }

  const UnitGraph& graph_;
  UnitIndex unit_;
  const FileRoles& roles_;
  EntryTree tree_;
  std::vector<Suspect> suspects_;
};

}  // namespace

std::vector<Suspect> suspectsIn(const UnitGraph& graph, UnitIndex unit, const FileRoles& roles,
                                const CheckSettings& settings) {
  return SuspectFinder(graph, unit, roles).find(settings);
}

}  // namespace includelens

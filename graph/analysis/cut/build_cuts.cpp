#include <algorithm>
#include <map>

#include "graph/analysis/cut/route_graph.hpp"
#include "graph/model/id_set.hpp"
#include "graph/support/sorted.hpp"

namespace includelens {
namespace {

using UnitSet = IdSet<UnitIndex>;

constexpr std::size_t largestCut = 3;
constexpr std::size_t maxRoutesPerUnit = 20'000;
/// For each size, this many of the cuts that free the most units are combined with one another.
constexpr std::size_t maxCombined = 60;

/// A unit is freed by a set of lines if one of the unit's own minimal cuts lies within it. So the best set is
/// a union of such cuts.
class CutCombiner {
public:
  CutCombiner(const BuildCutQuery& query, const std::vector<std::vector<Cut>>& cutsOfUnits) : query_(query) {
    for (std::size_t unit = 0; unit < cutsOfUnits.size(); ++unit) {
      for (const Cut& cut : cutsOfUnits[unit]) {
        const auto [known, added] = freed_.try_emplace(cut);
        known->second.add(static_cast<UnitIndex>(unit));
        if (added) found_.push_back(cut);
      }
    }
  }

  std::vector<BuildCut> run() {
    for (const Cut& cut : found_) consider(cut);
    const std::vector<Cut> singles = leading(1);
    const std::vector<Cut> pairs = leading(2);
    for (std::size_t first = 0; first < singles.size(); ++first) {
      for (std::size_t second = 0; second < first; ++second) {
        const Cut two = unionOf(singles[first], singles[second]);
        consider(two);
        for (std::size_t third = 0; third < second; ++third) consider(unionOf(two, singles[third]));
      }
    }
    for (const Cut& pair : pairs) {
      for (const Cut& other : singles) consider(unionOf(pair, other));
      for (const Cut& other : pairs) consider(unionOf(pair, other));
    }
    std::vector<BuildCut> cuts;
    for (const Candidate& best : best_) {
      if (best.cut.unitsFreed > (cuts.empty() ? 0 : cuts.back().unitsFreed)) cuts.push_back(best.cut);
    }
    return cuts;
  }

private:
  struct Candidate {
    BuildCut cut;
    std::int64_t worth = 0;
  };

  static Cut unionOf(const Cut& a, const Cut& b) {
    Cut both;
    std::ranges::set_union(a, b, std::back_inserter(both));
    return both;
  }

  std::int64_t worthOf(const Cut& cut) const {
    std::int64_t worth = 0;
    for (const FileLine line : cut) worth += query_.worthOf(line);
    return worth;
  }

  std::vector<Cut> leading(std::size_t size) const {
    std::vector<Cut> cuts;
    std::ranges::copy_if(found_, std::back_inserter(cuts),
                         [&](const Cut& cut) { return cut.size() == size; });
    std::ranges::stable_sort(cuts, std::greater(),
                             [&](const Cut& cut) { return std::pair(freed_.at(cut).size(), worthOf(cut)); });
    return firstOf(std::move(cuts), maxCombined);
  }

  void consider(const Cut& lines) {
    if (lines.size() > largestCut) return;
    UnitSet freed;
    Cut part;
    for (unsigned chosen = 1; chosen < 1U << lines.size(); ++chosen) {
      part.clear();
      for (std::size_t at = 0; at < lines.size(); ++at) {
        if ((chosen >> at & 1) != 0) part.push_back(lines[at]);
      }
      if (const auto found = freed_.find(part); found != freed_.end()) freed.addAll(found->second);
    }
    Candidate& best = best_[lines.size()];
    const std::size_t count = freed.size();
    if (count > best.cut.unitsFreed || (count == best.cut.unitsFreed && worthOf(lines) > best.worth)) {
      best = {{lines, count}, worthOf(lines)};
    }
  }

  const BuildCutQuery& query_;
  std::map<Cut, UnitSet> freed_;
  std::vector<Cut> found_;  ///< These are the keys of `freed_`, in an order that does not depend on file ids.
  Candidate best_[largestCut + 1];
};

}  // namespace

std::vector<BuildCut> bestCuts(const BuildCutQuery& query, const TaskControl& control) {
  std::vector<std::vector<Cut>> cutsOfUnits(query.units);
  parallelFor(control, "Finding cuts", query.units, [&](std::size_t unit, unsigned) {
    const EntryIndex source = 0;
    const UnitGraph graph = query.graphOf(unit);
    if (graph.entries.empty()) return;
    std::size_t budget = maxRoutesPerUnit;
    cutsOfUnits[unit] =
        RouteGraph(graph, {&source, 1}, query.header, query.isEditable).cutsOfAtMost(largestCut, budget);
  });
  return CutCombiner(query, cutsOfUnits).run();
}

}  // namespace includelens

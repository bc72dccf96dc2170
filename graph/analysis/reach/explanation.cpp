// This implements `explainReach` of reach.hpp.
#include <algorithm>
#include <set>

#include "graph/analysis/reach/lookup.hpp"
#include "graph/analysis/reach/unbuilt_walk.hpp"
#include "graph/analysis/reach/unit_routes.hpp"
#include "graph/scan/module_graph.hpp"
#include "graph/support/sorted.hpp"

namespace includelens {
namespace {

/// Answers within the first of `units` in which `from` reaches `to`.
Explanation explainInUnits(const Scan& scan, FileId from, std::optional<FileId> to,
                           std::span<const UnitIndex> units, const TaskControl& control) {
  Explanation explanation{.reaches = false};
  const std::vector<UnitIndex> dependents = to ? scan.modules().dependentsOf(*to) : std::vector<UnitIndex>();
  for (const UnitIndex unit : units) {
    control.throwIfCancelled();
    if (!scan.isExact(unit)) explanation.reaches.reset();
    if (!to || !holds(dependents, unit)) continue;
    explanation.routes = chainsBetween(scan, scan.modules().graphWithImports(unit), from, *to);
    if (explanation.routes.empty()) continue;
    explanation.reaches = true;
    explanation.unit = unit;
    break;
  }
  return explanation;
}

/// Returns `only` if it is given, or else every reader, with the preferred one first.
std::vector<UnitIndex> unitsToTry(const Scan& scan, FileId file, std::optional<UnitIndex> only,
                                  std::optional<UnitIndex> preferred) {
  const std::span<const UnitIndex> readers = scan.readersOf(file);
  if (only) return std::ranges::binary_search(readers, *only) ? std::vector{*only} : std::vector<UnitIndex>();
  const UnitIndex first = preferred ? *preferred : contextOf(scan, file);
  std::vector<UnitIndex> units(readers.begin(), readers.end());
  std::ranges::stable_partition(units, [&](UnitIndex unit) { return unit == first; });
  return units;
}

/// Adds the routes that start in unbuilt files and end within one unit.
void addRoutesThroughScan(const Scan& scan, const UnbuiltWalk& walk, FileId to, Explanation& explanation,
                          const TaskControl& control) {
  for (const UnbuiltWalk::Visit& visit : walk.visits()) {
    const std::optional<FileId> file = scan.find(visit.path);
    if (!file || *file == to) continue;
    const Explanation rest =
        explainInUnits(scan, *file, to, unitsToTry(scan, *file, explanation.unit, {}), control);
    if (rest.reaches != true) continue;
    explanation.reaches = true;
    explanation.unit = rest.unit;
    explanation.origin = std::max(explanation.origin, visit.origin);
    for (const Chain& tail : visit.routed ? rest.routes : std::vector<Chain>()) {
      Chain& route = explanation.routes.emplace_back(walk.routeTo(visit));
      route.pop_back();
      route.insert(route.end(), tail.begin(), tail.end());
    }
  }
}

Explanation explainByMapsAndText(const Snapshot& snapshot, const std::string& from, const std::string& to,
                                 const TaskControl& control) {
  const UnbuiltFileGraph& unbuilt = snapshot.unbuiltGraph(control);
  UnbuiltWalk walk(unbuilt, from, Direction::includes);
  walk.stopAt(to);
  walk.followAll();
  Explanation explanation{.origin = Origin::map};
  if (const UnbuiltWalk::Visit* visit = from != to ? walk.find(to) : nullptr)
    explanation = {.reaches = true, .origin = visit->origin};
  for (auto& [route, origin] : walk.routesInto(to)) {
    explanation.reaches = true;
    explanation.origin = std::max(explanation.origin, origin);
    explanation.routes.push_back(std::move(route));
  }
  if (const std::optional<FileId> target = scannedIdOf(snapshot, to)) {
    addRoutesThroughScan(*snapshot.scan(), walk, *target, explanation, control);
  }
  std::ranges::stable_sort(explanation.routes, {}, &Chain::size);
  std::set<std::string> includers;
  std::erase_if(explanation.routes,
                [&](const Chain& route) { return !includers.insert(route[route.size() - 2].path).second; });
  if (explanation.reaches) return explanation;

  const ResolvedDoxygenGraph& maps = unbuilt.maps();
  if (unbuilt.hasText(from) || !maps.knows(from)) {
    explanation.origin = Origin::text;
  } else if (maps.isComplete(from, Direction::includes) && from != to &&
             (maps.unnamedIncludes(from) == 0 || (maps.knows(to) && !maps.isSpelling(to)))) {
    explanation.reaches = false;
  }
  return explanation;
}

}  // namespace

Explanation explainReach(const Snapshot& snapshot, const std::string& from, const std::string& to,
                         std::optional<UnitIndex> unit, const TaskControl& control,
                         std::optional<UnitIndex> preferred) {
  const std::optional<FileId> start = scannedIdOf(snapshot, from);
  if (!start) return explainByMapsAndText(snapshot, from, to, control);
  const Scan& scan = *snapshot.scan();
  Explanation explanation =
      explainInUnits(scan, *start, scan.find(to), unitsToTry(scan, *start, unit, preferred), control);
  if (unit) explanation.unit = unit;
  if (!unit && snapshot.isPreview() && explanation.reaches == false) explanation.reaches.reset();
  return explanation;
}

}  // namespace includelens

#include "graph/analysis/summary.hpp"

#include <algorithm>
#include <set>

#include "graph/analysis/lookup.hpp"
#include "graph/analysis/loose_walk.hpp"
#include "graph/analysis/unit_routes.hpp"

namespace includelens {
namespace {

constexpr std::size_t mostOtherRoutes = 3;

IncludeSummary summariseScannedInclude(const Snapshot& snapshot, FileId file, std::uint32_t line,
                                       UnitIndex unit) {
  const Scan& scan = *snapshot.scan();
  IncludeSummary summary{.origin = Origin::scan, .complete = scan.isExact(unit)};
  const std::vector<IncludeSite> sites = scan.includesOf(file, unit);
  const auto site = std::ranges::find(sites, line, &IncludeSite::line);
  if (site == sites.end() || site->targets.empty()) return summary;
  summary.target = scan.pathOf(site->targets.front());
  summary.pulls = includedBy(snapshot, {summary.target, unit}).files;
  for (const Chain& chain : chainsBetween(scan.graphOf(unit), file, site->targets.front(), {{file, line}})) {
    if (summary.otherRoutes.size() < mostOtherRoutes) summary.otherRoutes.push_back(routeOf(scan, chain));
  }
  return summary;
}

void addOtherLooseRoutes(const LooseGraph& loose, const std::string& file, std::uint32_t line,
                         IncludeSummary& summary) {
  LooseWalk walk(loose, file, Direction::includes);
  walk.stopAt(summary.target);
  walk.skipLine(line);
  walk.followEdges();
  std::set<std::string> explained{summary.target};
  for (auto& [route, origin] : walk.routesInto(summary.target)) {
    if (route.size() == 2 && route.front().line == 0) continue;  // The map's view of this very line.
    explained.insert(route[1].path);
    if (summary.otherRoutes.size() < mostOtherRoutes) summary.otherRoutes.push_back(std::move(route));
  }
  if (!loose.maps().knows(summary.target)) return;
  LooseWalk back(loose, summary.target, Direction::includers);
  back.stopAt(file);
  back.followAll();
  for (const LooseEdge& edge : loose.neighbours(file, Direction::includes)) {
    if (back.find(edge.path) != nullptr && explained.emplace(edge.path).second)
      summary.alsoThrough.emplace_back(edge.path);
  }
}

}  // namespace

IncluderSummary summariseIncluders(const Snapshot& snapshot, const std::string& file) {
  const std::optional<FileId> scanned = scannedIdOf(snapshot, file);
  Reach reach = whoIncludes(snapshot, {.file = file, .directOnly = scanned.has_value()});
  const LooseGraph& loose = snapshot.looseGraph();
  const bool mapped = loose.maps().knows(file);
  IncluderSummary summary{.known = scanned || mapped || !reach.files.empty() ||
                                   (snapshot.indexesWorkspace() && loose.hasText(file)),
                          .origin = scanned  ? Origin::scan
                                    : mapped ? Origin::map
                                             : Origin::text,
                          .units = scanned ? snapshot.scan()->readersOf(*scanned).size() : 0,
                          .complete = reach.complete};
  for (Relative& relative : reach.files) {
    if (relative.direct == true) {
      summary.direct.push_back(std::move(relative));
    } else if (!scanned) {
      ++summary.indirect;
    }
  }
  std::ranges::sort(summary.direct, {}, &Relative::path);
  return summary;
}

IncludeSummary summariseInclude(const Snapshot& snapshot, const std::string& file, const IncludeLine& include,
                                std::optional<UnitIndex> unit) {
  if (const std::optional<FileId> scanned = scannedIdOf(snapshot, file)) {
    return summariseScannedInclude(snapshot, *scanned, include.line,
                                   unit ? *unit : contextOf(*snapshot.scan(), *scanned));
  }
  IncludeSummary summary{.complete = false};
  if (include.style == IncludeStyle::computed) return summary;
  const LooseGraph& loose = snapshot.looseGraph();
  std::string target = NameMatcher(loose.evidence()).match(file, include.name, include.style);
  if (loose.isSpelling(target) && !loose.maps().knows(target)) return summary;

  Reach reach = includedBy(snapshot, {.file = target});
  const bool fromMaps = loose.maps().knows(target) && !reach.unit &&
                        std::ranges::find(reach.files, Origin::text, &Relative::origin) == reach.files.end();
  summary = {std::move(target), fromMaps ? Origin::map : Origin::text, std::move(reach.files), reach.unnamed,
             reach.complete};
  addOtherLooseRoutes(loose, file, include.line, summary);
  return summary;
}

}  // namespace includelens

#include "graph/analysis/reach/summary.hpp"

#include <algorithm>
#include <set>

#include "graph/analysis/reach/lookup.hpp"
#include "graph/analysis/reach/unbuilt_walk.hpp"
#include "graph/analysis/reach/unit_routes.hpp"
#include "graph/scan/module_graph.hpp"
#include "graph/support/sorted.hpp"

namespace includelens {
namespace {

constexpr std::size_t maxOtherRoutes = 3;

IncluderSummary includersOfScanned(const Snapshot& snapshot, FileId file) {
  IncluderSummary summary = summariseIncludersInBuild(snapshot, file);
  summary.complete = countInexactUnits(*snapshot.scan()) == 0 && !snapshot.isPreview();
  for (const Neighbour& edge :
       snapshot.unbuiltGraph().neighbours(snapshot.scan()->pathOf(file), Direction::includers)) {
    if (summary.direct.empty() || summary.direct.back().path != edge.path) summary.direct.push_back(edge);
  }
  return summary;
}

IncluderSummary includersOfUnbuilt(const Snapshot& snapshot, const std::string& file) {
  const UnbuiltFileGraph& unbuilt = snapshot.unbuiltGraph();
  UnbuiltWalk walk(unbuilt, file, Direction::includers);
  walk.followAll();
  const auto includers = std::span(walk.visits()).subspan(1);
  const bool mapped = unbuilt.maps().knows(file);
  IncluderSummary summary{
      .known = mapped || !includers.empty() || (snapshot.indexesWorkspace() && unbuilt.hasText(file)),
      .origin = mapped ? Origin::map : Origin::text,
      .complete = unbuilt.isReachComplete(file, Direction::includers)};
  for (const UnbuiltWalk::Visit& visit : includers) {
    if (visit.via == file) summary.direct.push_back({visit.path, visit.line, visit.origin});
  }
  summary.indirect = includers.size() - summary.direct.size();
  return summary;
}

void addOtherUnbuiltRoutes(const UnbuiltFileGraph& unbuilt, const std::string& file, std::uint32_t line,
                           IncludeSummary& summary) {
  UnbuiltWalk walk(unbuilt, file, Direction::includes);
  walk.stopAt(summary.target);
  walk.skipLine(line);
  walk.followEdges();
  std::set<std::string> explained{summary.target};
  for (auto& [route, origin] : walk.routesInto(summary.target)) {
    if (route.size() == 2 && route.front().line == 0) continue;  // This is the map's edge for this very line.
    explained.insert(route[1].path);
    if (summary.otherRoutes.size() < maxOtherRoutes) summary.otherRoutes.push_back(std::move(route));
  }
  if (!unbuilt.maps().knows(summary.target)) return;
  UnbuiltWalk back(unbuilt, summary.target, Direction::includers);
  back.stopAt(file);
  back.followAll();
  for (const Neighbour& edge : unbuilt.neighbours(file, Direction::includes)) {
    if (back.find(edge.path) != nullptr && explained.emplace(edge.path).second)
      summary.alsoThrough.emplace_back(edge.path);
  }
}

}  // namespace

std::vector<Chain> otherRoutesOf(const Scan& scan, FileLine line, UnitIndex unit) {
  const std::vector<IncludeSite> sites = scan.includesOf(line.file, unit);
  const auto site = std::ranges::find(sites, line.line, &IncludeSite::line);
  if (site == sites.end() || site->targets.empty()) return {};
  return firstOf(chainsBetween(scan, scan.graphOf(unit), line.file, site->targets.front(), {line}),
                 maxOtherRoutes);
}

IncluderSummary summariseIncludersInBuild(const Snapshot& snapshot, FileId file) {
  const Scan& scan = *snapshot.scan();
  const UnitIndex reader = scan.readersOf(file).front();
  IncluderSummary summary{
      .known = true,
      .origin = Origin::scan,
      .units = scan.readersOf(file).size(),
      .rebuilt = scan.modules().dependentsOf(file).size(),
      .isModule = scan.sourceOf(reader) == file && !scan.modules().providedBy(reader).empty(),
      .complete = false};
  for (const UnitLink& link : directLinksTo(scan, file))
    summary.direct.push_back({scan.pathOf(link.file), link.line, Origin::scan});
  return summary;
}

IncluderSummary summariseIncluders(const Snapshot& snapshot, const std::string& file) {
  const std::optional<FileId> scanned = scannedIdOf(snapshot, file);
  IncluderSummary summary =
      scanned ? includersOfScanned(snapshot, *scanned) : includersOfUnbuilt(snapshot, file);
  std::ranges::sort(summary.direct, {}, &Neighbour::path);
  return summary;
}

IncludeSummary summariseInclude(const Snapshot& snapshot, const std::string& file,
                                const IncludeLine& include) {
  IncludeSummary summary{.complete = false};
  if (include.style == IncludeStyle::computed) return summary;
  const UnbuiltFileGraph& unbuilt = snapshot.unbuiltGraph();
  std::string target = NameMatcher(unbuilt.evidence()).match(file, include.name, include.style);
  if (unbuilt.isSpelling(target) && !unbuilt.maps().knows(target)) return summary;

  Reach reach = includedBy(snapshot, {.file = target});
  const bool fromMaps = unbuilt.maps().knows(target) && !reach.unit &&
                        std::ranges::find(reach.files, Origin::text, &Relative::origin) == reach.files.end();
  summary = {std::move(target), fromMaps ? Origin::map : Origin::text, std::move(reach.files), reach.unnamed,
             reach.complete};
  addOtherUnbuiltRoutes(unbuilt, file, include.line, summary);
  return summary;
}

}  // namespace includelens

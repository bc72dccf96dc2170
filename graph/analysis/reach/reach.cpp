#include "graph/analysis/reach/reach.hpp"

#include <algorithm>
#include <set>

#include <tsl/robin_map.h>

#include "graph/analysis/reach/lookup.hpp"
#include "graph/analysis/reach/unbuilt_walk.hpp"
#include "graph/analysis/reach/unit_routes.hpp"
#include "graph/scan/module_graph.hpp"
#include "graph/support/sorted.hpp"

namespace includelens {
namespace {

Relative relativeFor(const Scan& scan, const UnitLink& link, Direction direction) {
  const FileLine at{direction == Direction::includes ? link.via : link.file, link.line};
  return {scan.pathOf(link.file),
          link.distance == 1,
          Origin::scan,
          scan.pathOf(link.via),
          link.line,
          link.line == 0,
          scan.modules().moduleImportedAt(at)};
}

Relative relativeFor(const UnbuiltFileGraph& unbuilt, const UnbuiltWalk::Visit& visit, std::string_view file,
                     Direction direction) {
  Relative relative{std::string(visit.path), visit.via == file, visit.origin, std::string(visit.via),
                    visit.line};
  if (visit.via != file &&
      (direction == Direction::includes ? unbuilt.mayIncludeDirectly(file, visit.path)
                                        : unbuilt.mayIncludeDirectly(visit.path, file))) {
    relative.direct.reset();
  }
  return relative;
}

/// Sorts the files so that each comes after its `via`, and a truncated list is still a tree.
Reach finishedReach(Reach reach, const ReachQuery& query) {
  tsl::robin_map<std::string_view, std::string_view> vias(2 * reach.files.size());
  for (const Relative& relative : reach.files) vias[relative.path] = relative.via;
  std::vector<std::tuple<std::size_t, Origin, std::string_view, Relative*>> ranked;
  for (Relative& relative : reach.files) {
    if (query.directOnly && relative.direct == false) continue;
    std::size_t distance = 0;
    std::string_view at = relative.path;
    for (; !at.empty() && at != query.file; at = vias[at]) ++distance;
    ranked.emplace_back(distance + (at.empty() ? vias.size() : 0), relative.origin, relative.path, &relative);
  }
  std::ranges::sort(ranked);
  std::vector<Relative> files;
  files.reserve(ranked.size());
  for (const auto& [distance, origin, path, relative] : ranked) {
    if (query.directOnly && relative->via != query.file) {
      files.push_back({std::move(relative->path), relative->direct, relative->origin});
    } else {
      files.push_back(std::move(*relative));
    }
  }
  reach.files = std::move(files);
  return reach;
}

Reach reachWithinUnit(const Scan& scan, FileId file, UnitIndex unit, Direction direction) {
  const UnitGraph graph = scan.modules().graphWithImports(unit);
  Reach reach{.complete = scan.isExact(unit), .unit = unit};
  for (const UnitLink& link :
       direction == Direction::includes ? linksFrom(graph, file) : linksTo(graph, file)) {
    reach.files.push_back(relativeFor(scan, link, direction));
  }
  return reach;
}

/// Returns each file that reaches `file` in some unit, with the shortest of its routes.
std::vector<UnitLink> linksToInAnyUnit(const Scan& scan, FileId file, const TaskControl& control) {
  const auto keepBest = [&](std::vector<UnitLink>& best, const UnitLink& link) {
    if (link.file >= best.size()) best.resize(2 * link.file + 1);
    UnitLink& kept = best[link.file];
    // Paths break ties, since ids differ from one load to the next.
    const bool better =
        kept.distance == 0 || (link.distance != kept.distance ? link.distance < kept.distance
                               : link.via != kept.via         ? scan.pathOf(link.via) < scan.pathOf(kept.via)
                                                              : link.line < kept.line);
    if (better) kept = link;
  };
  const std::vector<UnitIndex> readers = scan.modules().dependentsOf(file);
  std::vector<std::vector<UnitLink>> byWorker(control.workersFor(readers.size()));
  parallelFor(control, {}, readers.size(), [&](std::size_t index, unsigned worker) {
    for (const UnitLink& link : linksTo(scan.modules().graphWithImports(readers[index]), file))
      keepBest(byWorker[worker], link);
  });
  std::vector<UnitLink> best;
  for (const std::vector<UnitLink>& links : byWorker) {
    for (const UnitLink& link : links) {
      if (link.distance != 0) keepBest(best, link);
    }
  }
  std::erase_if(best, [](const UnitLink& link) { return link.distance == 0; });
  std::ranges::sort(best, [&](const UnitLink& left, const UnitLink& right) {
    return std::tie(left.distance, scan.pathOf(left.file)) <
           std::tie(right.distance, scan.pathOf(right.file));
  });
  return best;
}

/// Continues from the scanned files at which a walk along includes ended, each within its own unit.
void addWhatScannedFilesPull(const Snapshot& snapshot, const UnbuiltWalk& walk, Reach& reach) {
  std::set<FileId> covered;
  for (const UnbuiltWalk::Visit& visit : walk.visits()) {
    const std::optional<FileId> file = scannedIdOf(snapshot, visit.path);
    if (!file || covered.contains(*file)) continue;
    const Scan& scan = *snapshot.scan();
    for (const UnitLink& link : linksFrom(scan.graphOf(contextOf(scan, *file)), *file)) {
      if (!covered.insert(link.file).second || walk.find(scan.pathOf(link.file)) != nullptr) continue;
      Relative& relative = reach.files.emplace_back(relativeFor(scan, link, Direction::includes));
      relative.direct = false;
      relative.origin = visit.origin;
    }
  }
}

void forEachDirectEdge(const Snapshot& snapshot, const TaskControl& control,
                       const std::function<void(const DirectEdge&)>& visit) {
  if (const Scan* scan = snapshot.scan().get()) {
    for (const ScannedEdge& edge : scan->edges())
      visit({scan->pathOf(edge.from), edge.line, scan->pathOf(edge.to), Origin::scan});
  }
  const UnbuiltFileGraph& unbuilt = snapshot.unbuiltGraph(control);
  for (const std::string_view file : unbuilt.files()) {
    for (const Neighbour& edge : unbuilt.neighbours(file, Direction::includes)) {
      if (!unbuilt.isSpelling(edge.path)) visit({file, edge.line, edge.path, edge.origin});
    }
  }
}

}  // namespace

Reach whoIncludes(const Snapshot& snapshot, const ReachQuery& query, const TaskControl& control) {
  const Scan* scan = snapshot.scan().get();
  const std::optional<FileId> file = scannedIdOf(snapshot, query.file);
  if (query.unit) {
    if (!file) return {.complete = scan->isExact(*query.unit), .unit = query.unit};
    return finishedReach(reachWithinUnit(*scan, *file, *query.unit, Direction::includers), query);
  }

  const UnbuiltFileGraph& unbuilt = snapshot.unbuiltGraph(control);
  UnbuiltWalk walk(unbuilt, query.file, Direction::includers);
  Reach reach{.complete = file ? countInexactUnits(*scan) == 0 && !snapshot.isPreview()
                               : unbuilt.isReachComplete(query.file, Direction::includers)};
  if (file) {
    for (const UnitLink& link :
         query.directOnly ? directLinksTo(*scan, *file) : linksToInAnyUnit(*scan, *file, control)) {
      reach.files.push_back(relativeFor(*scan, link, Direction::includers));
      walk.seed(scan->pathOf(link.file));
    }
  }
  const std::size_t known = walk.visits().size();
  if (query.directOnly && unbuilt.maps().mapCount() == 0) {
    walk.followStart();
  } else {
    walk.followAll();
  }
  for (const UnbuiltWalk::Visit& visit : std::span(walk.visits()).subspan(known)) {
    reach.files.push_back(relativeFor(unbuilt, visit, query.file, Direction::includers));
  }
  return finishedReach(std::move(reach), query);
}

Reach includedBy(const Snapshot& snapshot, const ReachQuery& query, const TaskControl& control) {
  if (const std::optional<FileId> file = scannedIdOf(snapshot, query.file)) {
    const Scan& scan = *snapshot.scan();
    const UnitIndex unit = query.unit ? *query.unit : contextOf(scan, *file);
    return finishedReach(reachWithinUnit(scan, *file, unit, Direction::includes), query);
  }
  const UnbuiltFileGraph& unbuilt = snapshot.unbuiltGraph(control);
  UnbuiltWalk walk(unbuilt, query.file, Direction::includes);
  walk.followAll();
  Reach reach{.complete = unbuilt.isReachComplete(query.file, Direction::includes),
              .unnamed = unbuilt.coversWorkspace() && unbuilt.hasText(query.file)
                             ? 0
                             : unbuilt.maps().unnamedIncludes(query.file)};
  for (const UnbuiltWalk::Visit& visit : std::span(walk.visits()).subspan(1)) {
    reach.files.push_back(relativeFor(unbuilt, visit, query.file, Direction::includes));
    if (visit.origin == Origin::text) reach.complete = false;
  }
  if (!query.directOnly) addWhatScannedFilesPull(snapshot, walk, reach);
  return finishedReach(std::move(reach), query);
}

std::vector<DirectEdge> directEdges(const Snapshot& snapshot, const TaskControl& control) {
  std::vector<DirectEdge> edges;
  forEachDirectEdge(snapshot, control, [&](const DirectEdge& edge) { edges.push_back(edge); });
  std::ranges::sort(edges);
  return edges;
}

std::vector<DirectImport> directImports(const Snapshot& snapshot) {
  const Scan* scan = snapshot.scan().get();
  if (scan == nullptr) return {};
  std::vector<DirectImport> imports;
  for (const Import& import : scan->modules().imports()) {
    imports.push_back({scan->pathOf(import.at.file), import.at.line, import.module});
    if (import.target != noFile) imports.back().to = scan->pathOf(import.target);
  }
  return sortedUnique(std::move(imports));
}

std::size_t countDirectEdges(const Snapshot& snapshot, const TaskControl& control) {
  std::size_t count = 0;
  forEachDirectEdge(snapshot, control, [&](const DirectEdge&) { ++count; });
  return count;
}

}  // namespace includelens

#include "server/present/diagram/file_graph.hpp"

#include <algorithm>

#include "graph/model/unit_walk.hpp"
#include "graph/scan/module_graph.hpp"
#include "graph/support/paths.hpp"
#include "graph/unbuilt/resolved_doxygen_graph.hpp"

namespace includelens {
namespace {

std::vector<bool> entriesAround(const UnitGraph& graph, FileId file, Direction direction) {
  if (direction == Direction::includers) return entriesLeadingTo(graph, file);
  std::vector<bool> reached(graph.entries.size());
  const UnitWalk walk(graph, entriesOf(graph, file));
  for (const EntryIndex entry : walk.reached()) reached[entry] = true;
  return reached;
}

}  // namespace

FileGraph FileGraph::inUnit(const Snapshot& snapshot, UnitIndex unit, const std::string& file,
                            Direction direction, const std::string& target) {
  const Scan& scan = snapshot.requireScan();
  const UnitGraph graph = scan.modules().graphWithImports(unit);
  std::vector<bool> isWanted = entriesAround(graph, scan.find(file).value(), direction);
  if (!target.empty()) {
    const std::vector<bool> leads = entriesLeadingTo(graph, scan.find(target).value());
    for (EntryIndex entry = 0; entry < leads.size(); ++entry)
      isWanted[entry] = isWanted[entry] && leads[entry];
  }

  FileGraph files(snapshot);
  files.whole_.unit = unit;
  files.whole_.complete = scan.isExact(unit);
  files.nodeOf(file, Origin::scan);
  const auto nodeOfEntry = [&](EntryIndex entry) {
    return files.nodeOf(scan.pathOf(graph.entries[entry].file), Origin::scan);
  };
  for (EntryIndex entry = 0; entry < graph.entries.size(); ++entry) {
    if (!isWanted[entry]) continue;
    const NodeIndex from = nodeOfEntry(entry);
    auto& codeBytes = files.whole_.nodes[from].codeBytes;
    codeBytes = codeBytes.value_or(0) + graph.entries[entry].codeBytes;
    for (const UnitGraph::Edge& edge : graph.edgesOf(entry)) {
      if (!isWanted[edge.to] || edge.kind == UnitGraph::EdgeKind::sameFile) continue;
      files.addEdge({.from = from,
                     .to = nodeOfEntry(edge.to),
                     .line = edge.line,
                     .forced = edge.kind == UnitGraph::EdgeKind::forced,
                     .module = scan.modules().moduleImportedAt({graph.entries[entry].file, edge.line})});
    }
  }
  return files;
}

FileGraph FileGraph::ofReach(const Snapshot& snapshot, const std::string& file, const Reach& reach,
                             Direction direction, const TaskControl& control) {
  FileGraph files(snapshot);
  files.whole_.complete = reach.complete;
  files.nodeOf(file, Origin::scan);
  for (const Relative& relative : reach.files) files.nodeOf(relative.path, relative.origin);
  const auto join = [&](std::string_view includer, std::string_view included, std::uint32_t line,
                        bool forced) {
    const auto from = files.nodeOfPath_.find(includer);
    const auto to = files.nodeOfPath_.find(included);
    if (from == files.nodeOfPath_.end() || to == files.nodeOfPath_.end()) return;
    files.addEdge({.from = from->second, .to = to->second, .line = line, .forced = forced});
  };
  for (const DirectEdge& edge : directEdges(snapshot, control)) {
    join(edge.from, edge.to, edge.line, edge.origin == Origin::scan && edge.line == 0);
  }
  files.addImports(false);
  // An unresolved include is among the reached files, but not among the direct edges.
  for (const Relative& relative : reach.files) {
    const bool forwards = direction == Direction::includes;
    join(forwards ? relative.via : relative.path, forwards ? relative.path : relative.via, relative.line,
         relative.forced);
  }
  files.joinStrays(direction);
  return files;
}

FileGraph FileGraph::ofProject(const Snapshot& snapshot, const TaskControl& control) {
  FileGraph files(snapshot);
  for (const DirectEdge& edge : directEdges(snapshot, control)) {
    const NodeIndex from = files.nodeOf(edge.from, edge.origin);
    files.addEdge({.from = from, .to = files.nodeOf(edge.to, edge.origin), .line = edge.line});
  }
  files.addImports(true);
  files.whole_.complete = files.whole_.origin == Origin::scan;
  return files;
}

void FileGraph::addImports(bool addsNodes) {
  for (const auto& [from, line, module, to] : directImports(*snapshot_)) {
    if (to.empty() || (!addsNodes && (!nodeOfPath_.contains(from) || !nodeOfPath_.contains(to)))) continue;
    const NodeIndex importer = nodeOf(from, Origin::scan);
    addEdge({.from = importer, .to = nodeOf(to, Origin::scan), .line = line, .module = std::string(module)});
  }
}

NodeIndex FileGraph::nodeOf(std::string_view path, Origin origin) {
  whole_.origin = std::max(whole_.origin, origin);
  if (const auto known = nodeOfPath_.find(path); known != nodeOfPath_.end()) return known->second;
  // Maps name the project's files as they lay wherever Doxygen ran.
  const bool external = origin != Origin::map &&
                        (isAbsolutePath(path) ? !isWithin(snapshot_->root(), path) : origin == Origin::text);
  const bool unresolved =
      !isAbsolutePath(path) && (snapshot_->maps().isSpelling(path) || !snapshot_->maps().knows(path));
  whole_.nodes.push_back({.path = std::string(path), .external = external, .unresolved = unresolved});
  includes_.emplace_back();
  includers_.emplace_back();
  return nodeOfPath_.emplace(path, whole_.nodes.size() - 1).first->second;
}

void FileGraph::addEdge(DiagramEdge edge) {
  if (edge.from == edge.to || std::ranges::count(includes_[edge.from], edge.to) != 0) return;
  includes_[edge.from].push_back(edge.to);
  includers_[edge.to].push_back(edge.from);
  whole_.edges.push_back(std::move(edge));
}

/// Joins the nodes without a known route to the first node, by as few indirect edges as possible.
void FileGraph::joinStrays(Direction direction) {
  const bool forwards = direction == Direction::includes;
  std::vector<bool> isJoined(whole_.nodes.size());
  const auto markFrom = [&](NodeIndex start) {
    for (const Visit& visit : walk(start, direction, [&](NodeIndex node) { return !isJoined[node]; }))
      isJoined[visit.node] = true;
  };
  markFrom(0);
  for (const bool takesCycles : {false, true}) {
    for (NodeIndex node = 1; node < isJoined.size(); ++node) {
      if (isJoined[node] || (!takesCycles && !(forwards ? includers_ : includes_)[node].empty())) continue;
      addEdge({.from = forwards ? 0 : node, .to = forwards ? node : 0, .indirect = true});
      markFrom(node);
    }
  }
}

std::vector<FileGraph::Visit> FileGraph::walk(NodeIndex start, Direction direction,
                                              const std::function<bool(NodeIndex)>& mayEnter,
                                              const std::function<bool(NodeIndex)>& mayLeave) const {
  std::vector<Visit> visits{{start, 0}};
  std::vector<bool> seen(whole_.nodes.size());
  seen[start] = true;
  for (std::size_t at = 0; at < visits.size(); ++at) {
    const Visit visit = visits[at];
    if (mayLeave && !mayLeave(visit.node)) continue;
    for (const NodeIndex next : (direction == Direction::includes ? includes_ : includers_)[visit.node]) {
      if (seen[next] || (mayEnter && !mayEnter(next))) continue;
      seen[next] = true;
      visits.push_back({next, visit.distance + 1});
    }
  }
  return visits;
}

Diagram FileGraph::cut(std::span<const NodeIndex> kept,
                       const std::function<bool(NodeIndex)>& mayLeave) const {
  Diagram diagram{.origin = whole_.origin, .unit = whole_.unit, .complete = whole_.complete};
  std::vector<std::optional<NodeIndex>> placeOf(whole_.nodes.size());
  for (const NodeIndex node : kept) {
    placeOf[node] = diagram.nodes.size();
    diagram.nodes.push_back(whole_.nodes[node]);
  }
  for (DiagramEdge edge : whole_.edges) {
    if (!placeOf[edge.from] || !placeOf[edge.to] || !mayLeave(edge.from)) continue;
    edge.from = *placeOf[edge.from];
    edge.to = *placeOf[edge.to];
    diagram.edges.push_back(edge);
  }
  return diagram;
}

FileGraph graphAround(const Snapshot& snapshot, const std::string& file, std::optional<UnitIndex> unit,
                      Direction direction, const TaskControl& control) {
  if (unit) return FileGraph::inUnit(snapshot, *unit, file, direction);
  const Reach reach = direction == Direction::includes ? includedBy(snapshot, {.file = file}, control)
                                                       : whoIncludes(snapshot, {.file = file}, control);
  return FileGraph::ofReach(snapshot, file, reach, direction, control);
}

}  // namespace includelens

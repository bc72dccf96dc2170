#include <algorithm>

#include "graph/model/unit_walk.hpp"
#include "server/present/diagram/file_graph.hpp"

namespace includelens {
namespace {

/// Adds what each file pulls and each line saves, within the diagram's unit.
void weigh(const Snapshot& snapshot, Diagram& diagram, const TaskControl& control) {
  if (!diagram.unit) return;
  const Scan& scan = snapshot.requireScan();
  const UnitGraph graph = scan.graphOf(*diagram.unit);
  std::vector<FileId> files;
  for (DiagramNode& node : diagram.nodes) {
    files.push_back(scan.find(node.path).value());
    // The unit does not pay for the files of the modules that it imports.
    if (const std::vector<EntryIndex> entries = entriesOf(graph, files.back()); !entries.empty())
      node.pulls = UnitWalk(graph, entries).size();
  }
  parallelFor(control, "", diagram.edges.size(), [&](std::size_t item, unsigned /*worker*/) {
    DiagramEdge& edge = diagram.edges[item];
    const FileLine line[] = {{files[edge.from], edge.line}};
    if (edge.line != 0 && edge.module.empty() && diagram.nodes[edge.from].pulls)
      edge.saves = UnitWalk::fromSource(graph, line).lost().codeBytes;
  });
}

void addMissingIncludes(const Snapshot& snapshot, Diagram& diagram) {
  if (!diagram.unit) return;
  const Scan& scan = snapshot.requireScan();
  if (scan.isExact(*diagram.unit)) return;
  for (DiagramNode& node : diagram.nodes) {
    for (const IncludeSite& site : scan.includesOf(scan.find(node.path).value(), *diagram.unit)) {
      if (site.active && site.targets.empty()) node.missing.push_back({site.line, site.name});
    }
  }
}

Diagram cutAroundFocus(const FileGraph& graph, Direction direction, const DiagramLimits& limits) {
  const std::vector<DiagramNode>& nodes = graph.whole().nodes;
  // A system header's own graph would otherwise be empty.
  const SystemHeaders system = nodes[0].external ? SystemHeaders::show : limits.system;
  const bool folds = system == SystemHeaders::fold && direction == Direction::includes;
  const auto isShown = [&](NodeIndex node) { return system != SystemHeaders::hide || !nodes[node].external; };
  const auto isOpen = [&](NodeIndex node) { return !folds || !nodes[node].external; };

  const auto visits = graph.walk(0, direction, isShown, isOpen);
  std::vector<NodeIndex> kept;
  std::vector<bool> isBehindFold(nodes.size(), true);
  for (const FileGraph::Visit& visit : visits) {
    isBehindFold[visit.node] = false;
    if (kept.size() < limits.nodes && visit.distance <= limits.depth.value_or(SIZE_MAX))
      kept.push_back(visit.node);
  }
  Diagram diagram = graph.cut(kept, isOpen);
  diagram.omitted = visits.size() - kept.size();
  diagram.nodes[0].focus = true;
  for (std::size_t place = 0; place < kept.size(); ++place) {
    if (isOpen(kept[place])) continue;
    diagram.nodes[place].folded =
        std::ranges::count_if(graph.walk(kept[place], direction),
                              [&](const FileGraph::Visit& visit) { return isBehindFold[visit.node]; });
  }
  return diagram;
}

/// The nodes that lie between the first node and `target`, using only those that `mayEnter`; nearest first.
std::vector<NodeIndex> nodesBetween(const FileGraph& graph, NodeIndex target,
                                    const std::function<bool(NodeIndex)>& mayEnter) {
  std::vector<bool> leads(graph.whole().nodes.size());
  for (const auto& visit :
       graph.walk(target, Direction::includers, mayEnter, [](NodeIndex node) { return node != 0; })) {
    leads[visit.node] = true;
  }
  std::vector<NodeIndex> between;
  for (const auto& visit : graph.walk(
           0, Direction::includes, [&](NodeIndex node) { return leads[node]; },
           [&](NodeIndex node) { return node != target; })) {
    between.push_back(visit.node);
  }
  return between;
}

/// Chooses up to `limit` nodes: whole shortest routes first, and then the nearest of the others.
std::vector<bool> chooseRouteNodes(FileGraph& graph, const Explanation& explanation,
                                   const std::vector<NodeIndex>& between, std::size_t limit) {
  std::vector<NodeIndex> chosen;
  const auto isNew = [&](NodeIndex node) { return std::ranges::count(chosen, node) == 0; };
  for (const Chain& route : explanation.routes) {
    const std::size_t before = chosen.size();
    for (const ChainStep& step : route) {
      if (const NodeIndex node = graph.nodeOf(step.path, explanation.origin); isNew(node))
        chosen.push_back(node);
    }
    if (before > 0 && chosen.size() > limit) chosen.resize(before);
  }
  for (const NodeIndex node : between) {
    if (chosen.size() < limit && isNew(node)) chosen.push_back(node);
  }
  std::vector<bool> isChosen(graph.whole().nodes.size());
  for (const NodeIndex node : chosen) isChosen[node] = true;
  return isChosen;
}

}  // namespace

Diagram diagramAround(const Snapshot& snapshot, const std::string& file, std::optional<UnitIndex> unit,
                      Direction direction, const DiagramLimits& limits, const TaskControl& control) {
  Diagram diagram = cutAroundFocus(graphAround(snapshot, file, unit, direction, control), direction, limits);
  if (direction == Direction::includes) addMissingIncludes(snapshot, diagram);
  weigh(snapshot, diagram, control);
  return diagram;
}

Diagram diagramOfRoutes(const Snapshot& snapshot, const std::string& from, const std::string& to,
                        const Explanation& explanation, const DiagramLimits& limits,
                        const TaskControl& control) {
  const bool isInUnit = explanation.reaches == true && explanation.origin == Origin::scan && explanation.unit;
  FileGraph graph =
      isInUnit ? FileGraph::inUnit(snapshot, *explanation.unit, from, Direction::includes, to)
               : FileGraph::ofReach(
                     snapshot, from,
                     explanation.reaches == true ? includedBy(snapshot, {.file = from}, control) : Reach(),
                     Direction::includes, control);
  const NodeIndex target = graph.nodeOf(to, explanation.origin);
  const std::vector<NodeIndex> between = nodesBetween(graph, target, {});
  const std::vector<bool> isChosen = chooseRouteNodes(graph, explanation, between, limits.nodes);
  std::vector<NodeIndex> kept = nodesBetween(graph, target, [&](NodeIndex node) { return isChosen[node]; });
  if (std::ranges::count(kept, target) == 0) kept.push_back(target);

  Diagram diagram = graph.cut(kept, [&](NodeIndex node) { return node != target; });
  if (explanation.reaches == true && diagram.edges.empty() && target != 0) {
    diagram.edges.push_back({.from = 0, .to = 1, .indirect = true});
  }
  diagram.reaches = explanation.reaches;
  diagram.origin = explanation.origin;
  diagram.complete = diagram.complete && explanation.reaches.has_value();
  diagram.omitted = between.size() - std::min(between.size(), kept.size());
  for (DiagramNode& node : diagram.nodes) node.focus = node.path == from || node.path == to;
  weigh(snapshot, diagram, control);
  return diagram;
}

}  // namespace includelens

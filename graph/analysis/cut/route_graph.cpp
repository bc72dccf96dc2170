#include "graph/analysis/cut/route_graph.hpp"

#include <algorithm>
#include <deque>

#include "graph/model/unit_walk.hpp"

namespace includelens {

RouteGraph::RouteGraph(const UnitGraph& graph, std::span<const EntryIndex> starts, FileId header,
                       const IsEditable& isEditable)
    : leaving_(2) {
  const std::vector<bool> reaching = entriesLeadingTo(graph, header);
  std::vector<std::uint32_t> nodes(graph.entries.size(), start);
  for (EntryIndex entry = 0; entry < nodes.size(); ++entry) {
    if (graph.entries[entry].file == header) {
      nodes[entry] = goal;
    } else if (reaching[entry] && std::ranges::find(starts, entry) == starts.end()) {
      nodes[entry] = static_cast<std::uint32_t>(leaving_.size());
      leaving_.emplace_back();
    }
  }
  const auto add = [&](Arc arc) {
    leaving_[arc.from].push_back(static_cast<std::uint32_t>(arcs_.size()));
    arcs_.push_back(arc);
  };
  if (std::ranges::any_of(starts, [&](EntryIndex entry) { return nodes[entry] == goal; }))
    add({start, goal, {}});
  for (EntryIndex entry = 0; entry < nodes.size(); ++entry) {
    if (!reaching[entry] || nodes[entry] == goal) continue;
    const FileId file = graph.entries[entry].file;
    const bool editable = isEditable(file);
    for (const UnitGraph::Edge& edge : graph.edgesOf(entry)) {
      if (reaching[edge.to]) add({nodes[entry], nodes[edge.to], {file, editable ? edge.line : 0}});
    }
  }
}

// The search is breadth-first, and an arc that cannot be removed has length zero.
std::optional<Cut> RouteGraph::routeWithout(const Cut& removed) const {
  std::vector<std::uint32_t> distances(nodeCount(), UINT32_MAX);
  std::vector<const Arc*> arrivals(nodeCount());
  distances[start] = 0;
  for (std::deque<std::uint32_t> pending{start}; !pending.empty() && pending.front() != goal;) {
    const std::uint32_t node = pending.front();
    pending.pop_front();
    for (const std::uint32_t index : leaving_[node]) {
      const Arc& arc = arcs_[index];
      const std::uint32_t distance = distances[node] + (arc.line.line == 0 ? 0 : 1);
      if (distance >= distances[arc.to] || std::ranges::find(removed, arc.line) != removed.end()) continue;
      distances[arc.to] = distance;
      arrivals[arc.to] = &arc;
      arc.line.line == 0 ? pending.push_front(arc.to) : pending.push_back(arc.to);
    }
  }
  if (!arrivals[goal]) return {};
  Cut route;
  for (const Arc* arc = arrivals[goal]; arc; arc = arrivals[arc->from]) {
    if (arc->line.line != 0) route.push_back(arc->line);
  }
  return route;
}

// Every cut contains a line of every route, so it is enough to branch on one route.
void RouteGraph::extend(Cut& removed, std::size_t most, std::size_t& budget, std::vector<Cut>& cuts) const {
  if (budget == 0) return;
  --budget;
  const std::optional<Cut> route = routeWithout(removed);
  if (!route) {
    Cut cut = removed;
    std::ranges::sort(cut);
    if (std::ranges::find(cuts, cut) == cuts.end()) cuts.push_back(std::move(cut));
  } else if (removed.size() < most) {
    for (const FileLine line : *route) {
      removed.push_back(line);
      extend(removed, most, budget, cuts);
      removed.pop_back();
    }
  }
}

std::vector<Cut> RouteGraph::cutsOfAtMost(std::size_t most, std::size_t& budget) const {
  std::vector<Cut> found;
  Cut removed;
  extend(removed, most, budget, found);
  std::vector<Cut> cuts;
  for (const Cut& cut : found) {
    const auto isSmallerPart = [&](const Cut& other) {
      return other.size() < cut.size() && std::ranges::includes(cut, other);
    };
    if (std::ranges::none_of(found, isSmallerPart)) cuts.push_back(cut);
  }
  return cuts;
}

}  // namespace includelens

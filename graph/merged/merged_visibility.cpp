#include "graph/merged/merged_visibility.hpp"

#include <algorithm>

namespace includelens {

MergedVisibility::MergedVisibility(const IndexedGraph& graph, NodeId viewer, const NodeSet& reach)
    : graph_(graph), viewer_(viewer), reach_(reach) {
  if (graph[viewer].unbuilt) {
    // Its first includer stands in for a unit.
    const Node& file = graph[viewer];
    const std::vector<NodeLine>& includers =
        file.includedAt.empty() ? file.inactivelyIncludedAt : file.includedAt;
    units_.push_back(includers.empty() ? &reach_ : &graph[includers[0].file].reach);
    return;
  }
  const std::span<const UnitIndex> readers = graph.readersOf(viewer);
  for (const UnitIndex unit : {readers.front(), readers[readers.size() / 2], readers.back()})
    units_.push_back(&graph[graph.scan().sourceOf(unit)].reach);
}

std::vector<NodeLine> MergedVisibility::includersOf(NodeId file) const {
  std::vector<NodeLine> lines;
  const auto isReached = [&](NodeLine at) { return reach_.has(at.file); };
  std::ranges::copy_if(graph_[file].includedAt, std::back_inserter(lines), isReached);
  std::ranges::copy_if(graph_[file].includedByLibrariesAt, std::back_inserter(lines), isReached);
  return lines;
}

std::vector<NodeId> MergedVisibility::includedBy(NodeId file) const {
  std::vector<NodeId> targets;
  for (const NodeLink& link : graph_[file].links) targets.push_back(link.target);
  return targets;
}

std::vector<const PlacedInclude*> MergedVisibility::unreadIncludesOf(NodeId file) const {
  std::vector<const PlacedInclude*> unread;
  for (const PlacedInclude& include : graph_.layoutOf(file).includes) {
    if (graph_.targetAt({file, include.line}) == noFile &&
        std::ranges::count(graph_[file].inactiveLinks, include.line, &NodeLink::line) == 0)
      unread.push_back(&include);
  }
  return unread;
}

const std::vector<NameKey>* MergedVisibility::namesBehind(NodeId file, const PlacedInclude& include) const {
  return include.conditional ? nullptr : graph_.libraryNamesAt({file, include.line});
}

std::vector<NodeId> MergedVisibility::standardHeadersNamed(std::string_view name) const {
  std::vector<NodeId> headers;
  std::ranges::copy_if(graph_.standardHeadersNamed(name), std::back_inserter(headers),
                       [&](NodeId header) { return reach_.has(header); });
  return headers;
}

}  // namespace includelens

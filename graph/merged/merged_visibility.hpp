// What a file sees in the merged graph.
#pragma once

#include "graph/merged/indexed_graph.hpp"

namespace includelens {

/// The graph must outlive it.
class MergedVisibility final : public Visibility {
public:
  MergedVisibility(const IndexedGraph& graph, NodeId viewer)
      : MergedVisibility(graph, viewer, graph[viewer].reach) {}
  /// The viewer sees `reach`, which must outlive this.
  MergedVisibility(const IndexedGraph& graph, NodeId viewer, const NodeSet& reach);

  NodeId viewer() const override { return viewer_; }
  const Ownership& ownership() const override { return graph_.ownership(); }
  VisibleFile operator[](NodeId file) const override { return graph_.visibleFile(file); }
  NameLookup lookup() const override { return {graph_.declarations(), reach_, units_}; }
  std::vector<NodeLine> includersOf(NodeId file) const override;
  std::vector<NodeId> standardHeadersNamed(std::string_view name) const override;
  const NodeSet& reached() const override { return reach_; }
  bool isAlwaysReached(NodeId file) const override { return graph_.unconditionalReachOf(viewer_).has(file); }
  std::vector<NodeId> includedBy(NodeId file) const override;
  std::vector<const PlacedInclude*> unreadIncludesOf(NodeId file) const override;
  const std::vector<NameKey>* namesBehind(NodeId file, const PlacedInclude& include) const override;

private:
  const IndexedGraph& graph_;
  NodeId viewer_;
  const NodeSet& reach_;
  std::vector<const NodeSet*> units_;  ///< This is the reach of a few units that read the viewer.
};

}  // namespace includelens

// A graph whose edges are include lines, with the searches that cycles call for.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace includelens {

/// Nodes are numbered from 0, and edges in the order in which they were added.
class LineGraph {
public:
  using Node = std::uint32_t;
  using EdgeIndex = std::uint32_t;
  struct Edge {
    Node from = 0;
    Node to = 0;
  };
  using EdgeFilter = std::function<bool(EdgeIndex)>;
  static bool everyEdge(EdgeIndex /*edge*/) { return true; }

  explicit LineGraph(std::size_t nodes) : leaving_(nodes) {}
  void add(Node from, Node to);

  std::size_t nodeCount() const { return leaving_.size(); }
  const std::vector<Edge>& edges() const { return edges_; }
  const std::vector<EdgeIndex>& leaving(Node node) const { return leaving_[node]; }

  /// Calls `visit` with each strongly connected component, after all those that it reaches.
  void forEachComponent(const EdgeFilter& isUsable,
                        const std::function<void(std::span<const Node>)>& visit) const;
  /// Numbers each node's strongly connected component. An edge is on a cycle if its ends have one number.
  std::vector<Node> components(const EdgeFilter& isUsable) const;
  /// Returns the edges of a shortest route that has at least one edge, or none.
  std::vector<EdgeIndex> shortestRoute(Node from, Node to, const EdgeFilter& isUsable) const;

private:
  std::vector<Edge> edges_;
  std::vector<std::vector<EdgeIndex>> leaving_;
};

}  // namespace includelens

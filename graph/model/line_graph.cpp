#include "graph/model/line_graph.hpp"

#include <algorithm>

namespace includelens {

void LineGraph::add(Node from, Node to) {
  leaving_[from].push_back(static_cast<EdgeIndex>(edges_.size()));
  edges_.push_back({from, to});
}

// This is Tarjan's algorithm.
void LineGraph::forEachComponent(const EdgeFilter& isUsable,
                                 const std::function<void(std::span<const Node>)>& visit) const {
  struct Frame {
    Node node = 0;
    std::size_t placeInOpen = 0;
    std::size_t nextEdge = 0;
  };
  std::vector<bool> isAssigned(nodeCount());
  std::vector<std::size_t> arrival(nodeCount());  // It is 0 until the node is met.
  std::vector<std::size_t> earliest(nodeCount());
  std::vector<Node> open;
  std::vector<Frame> path;
  std::size_t clock = 0;
  const auto enter = [&](Node node) {
    arrival[node] = earliest[node] = ++clock;
    path.push_back({node, open.size()});
    open.push_back(node);
  };
  for (Node root = 0; root < nodeCount(); ++root) {
    if (arrival[root] == 0) enter(root);
    while (!path.empty()) {
      const Node node = path.back().node;
      if (path.back().nextEdge < leaving_[node].size()) {
        const EdgeIndex edge = leaving_[node][path.back().nextEdge++];
        const Node next = edges_[edge].to;
        if (isAssigned[next] || !isUsable(edge)) continue;
        if (arrival[next] == 0) {
          enter(next);
        } else {
          earliest[node] = std::min(earliest[node], arrival[next]);
        }
        continue;
      }
      const std::size_t place = path.back().placeInOpen;
      path.pop_back();
      if (!path.empty()) earliest[path.back().node] = std::min(earliest[path.back().node], earliest[node]);
      if (earliest[node] != arrival[node]) continue;
      visit(std::span(open).subspan(place));
      for (; open.size() > place; open.pop_back()) isAssigned[open.back()] = true;
    }
  }
}

std::vector<LineGraph::Node> LineGraph::components(const EdgeFilter& isUsable) const {
  std::vector<Node> component(nodeCount());
  forEachComponent(isUsable, [&](std::span<const Node> members) {
    for (const Node member : members) component[member] = members.front();
  });
  return component;
}

std::vector<LineGraph::EdgeIndex> LineGraph::shortestRoute(Node from, Node to,
                                                           const EdgeFilter& isUsable) const {
  constexpr EdgeIndex unreached = ~EdgeIndex{0};
  std::vector<EdgeIndex> arrivedBy(nodeCount(), unreached);
  std::vector<Node> order{from};
  for (std::size_t next = 0; next < order.size() && arrivedBy[to] == unreached; ++next) {
    for (const EdgeIndex edge : leaving_[order[next]]) {
      if (arrivedBy[edges_[edge].to] != unreached || !isUsable(edge)) continue;
      arrivedBy[edges_[edge].to] = edge;
      order.push_back(edges_[edge].to);
    }
  }
  if (arrivedBy[to] == unreached) return {};
  std::vector<EdgeIndex> route{arrivedBy[to]};
  while (edges_[route.back()].from != from) route.push_back(arrivedBy[edges_[route.back()].from]);
  std::ranges::reverse(route);
  return route;
}

}  // namespace includelens

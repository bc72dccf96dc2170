#include "graph/check/cycle_breaker.hpp"

#include <algorithm>
#include <set>
#include <tuple>

namespace includelens {
namespace {

class CycleBreaker {
public:
  using Node = LineGraph::Node;
  using EdgeIndex = LineGraph::EdgeIndex;

  CycleBreaker(const LineGraph& graph, std::vector<bool> removable)
      : graph_(graph), removable_(std::move(removable)), removed_(graph.edges().size()) {}

  std::vector<EdgeIndex> run() {
    removeBackwardEdges();
    restoreNeedlessEdges();
    std::vector<EdgeIndex> best = takeRemoved();
    while (best.size() > 1 && breakWithin(best.size() - 1)) best = takeRemoved();
    return best;
  }

private:
  /// The limit counts the edges that searches may visit, so that results do not depend on the machine.
  bool affordsSearch() {
    constexpr std::size_t maxWork = 2'000'000;
    work_ += graph_.edges().size();
    return work_ <= maxWork;
  }
  LineGraph::EdgeFilter isKept() const {
    return [this](EdgeIndex edge) { return !removed_[edge]; };
  }

  std::vector<EdgeIndex> takeRemoved() {
    std::vector<EdgeIndex> edges;
    for (EdgeIndex edge = 0; edge < removed_.size(); ++edge) {
      if (removed_[edge]) edges.push_back(edge);
    }
    removed_.assign(removed_.size(), false);
    return edges;
  }

  // The greedy order of Eades, Lin and Smyth (1993) takes sinks, then sources, then the node whose leaving
  // edges most outnumber its arriving ones. Those arriving edges would point backwards, so they are removed.
  void removeBackwardEdges() {
    struct Degree {
      std::int64_t leaving = 0;
      std::int64_t arriving = 0;
      std::int64_t fixedArriving = 0;
    };
    std::vector<Degree> degrees(graph_.nodeCount());
    std::vector<std::vector<EdgeIndex>> touching(graph_.nodeCount());
    const auto count = [&](EdgeIndex edge, int step) {
      const auto [from, to] = graph_.edges()[edge];
      degrees[from].leaving += step;
      degrees[to].arriving += step;
      if (!removable_[edge]) degrees[to].fixedArriving += step;
    };
    for (EdgeIndex edge = 0; edge < removed_.size(); ++edge) {
      count(edge, 1);
      touching[graph_.edges()[edge].from].push_back(edge);
      touching[graph_.edges()[edge].to].push_back(edge);
    }
    const auto keyOf = [&](Node node) {
      const Degree& degree = degrees[node];
      return std::tuple(degree.leaving > 0, degree.arriving > 0, degree.fixedArriving > 0,
                        degree.arriving - degree.leaving, node);
    };
    std::set<decltype(keyOf(0))> queue;
    for (Node node = 0; node < graph_.nodeCount(); ++node) queue.insert(keyOf(node));
    std::vector<bool> settled(removed_.size());
    while (!queue.empty()) {
      const Node node = std::get<Node>(queue.extract(queue.begin()).value());
      const bool isSink = degrees[node].leaving == 0;
      for (const EdgeIndex edge : touching[node]) {
        if (settled[edge]) continue;
        settled[edge] = true;
        const auto [from, to] = graph_.edges()[edge];
        removed_[edge] = to == node && !isSink && removable_[edge];
        if (from == to) continue;
        const Node other = from == node ? to : from;
        queue.erase(keyOf(other));
        count(edge, -1);
        queue.insert(keyOf(other));
      }
    }
  }

  void restoreNeedlessEdges() {
    for (EdgeIndex edge = 0; edge < removed_.size(); ++edge) {
      const auto [from, to] = graph_.edges()[edge];
      if (removed_[edge] && from != to && affordsSearch())
        removed_[edge] = !graph_.shortestRoute(to, from, isKept()).empty();
    }
  }

  /// Returns a short cycle among the kept edges, or none.
  std::vector<EdgeIndex> findCycle() const {
    const std::vector<Node> component = graph_.components(isKept());
    for (EdgeIndex edge = 0; edge < removed_.size(); ++edge) {
      const auto [from, to] = graph_.edges()[edge];
      if (!removed_[edge] && component[from] == component[to])
        return graph_.shortestRoute(from, from, isKept());
    }
    return {};
  }

  /// Cycles that share no edge need a removal each. This stops at `enough` of them, or at the limit of work.
  std::vector<std::vector<EdgeIndex>> disjointCycles(std::size_t enough) {
    std::vector<std::vector<EdgeIndex>> cycles;
    while (cycles.size() < enough && affordsSearch()) {
      std::vector<EdgeIndex> cycle = findCycle();
      if (cycle.empty()) break;
      for (const EdgeIndex edge : cycle) removed_[edge] = true;
      cycles.push_back(std::move(cycle));
    }
    for (const std::vector<EdgeIndex>& cycle : cycles) {
      for (const EdgeIndex edge : cycle) removed_[edge] = false;
    }
    return cycles;
  }

  /// Tries each edge of one cycle in turn. On success, the edges stay removed.
  bool breakWithin(std::size_t allowance) {
    const std::vector<std::vector<EdgeIndex>> cycles = disjointCycles(allowance + 1);
    if (cycles.size() > allowance || !affordsSearch()) return false;
    if (cycles.empty()) return true;
    std::vector<EdgeIndex> tried;
    bool isBroken = false;
    for (const EdgeIndex edge : *std::ranges::min_element(cycles, {}, &std::vector<EdgeIndex>::size)) {
      if (isBroken || !removable_[edge]) continue;
      removed_[edge] = true;
      removed_[edge] = isBroken = breakWithin(allowance - 1);
      // Every choice with this edge has been tried.
      removable_[edge] = false;
      tried.push_back(edge);
    }
    for (const EdgeIndex edge : tried) removable_[edge] = true;
    return isBroken;
  }

  const LineGraph& graph_;
  std::vector<bool> removable_;
  std::vector<bool> removed_;
  std::size_t work_ = 0;
};

}  // namespace

std::vector<LineGraph::EdgeIndex> edgesBreakingCycles(const LineGraph& graph,
                                                      const std::vector<bool>& removable) {
  return CycleBreaker(graph, removable).run();
}

}  // namespace includelens

#include "graph/check/cycle_breaker.hpp"

#include <algorithm>
#include <bit>
#include <random>
#include <utility>

#include <doctest/doctest.h>

namespace includelens {
namespace {

/// Drops edges that leave a node which no edge enters, until none is left or only cycles and their tails are.
bool hasCycleWithout(const LineGraph& graph, std::vector<bool> dropped) {
  for (bool shrank = true; std::exchange(shrank, false);) {
    std::vector<bool> entered(graph.nodeCount());
    for (std::size_t edge = 0; edge < dropped.size(); ++edge) {
      if (!dropped[edge]) entered[graph.edges()[edge].to] = true;
    }
    for (std::size_t edge = 0; edge < dropped.size(); ++edge) {
      if (!dropped[edge] && !entered[graph.edges()[edge].from]) dropped[edge] = shrank = true;
    }
  }
  return std::ranges::count(dropped, false) > 0;
}

std::size_t checkedBreak(const LineGraph& graph, const std::vector<bool>& removable) {
  const std::vector<LineGraph::EdgeIndex> edges = edgesBreakingCycles(graph, removable);
  std::vector<bool> dropped(removable.size());
  for (const LineGraph::EdgeIndex edge : edges) dropped[edge] = removable[edge];
  REQUIRE(!hasCycleWithout(graph, dropped));
  return edges.size();
}

}  // namespace

TEST_CASE("no smaller set of edges breaks the cycles of a small graph") {
  constexpr unsigned edges = 11;
  std::mt19937 random(3);
  for (int round = 0; round < 150; ++round) {
    CAPTURE(round);
    LineGraph graph(3 + random() % 5);
    std::vector<bool> removable;
    for (unsigned edge = 0; edge < edges; ++edge) {
      const LineGraph::Node from = random() % graph.nodeCount();
      const LineGraph::Node to = random() % graph.nodeCount();
      graph.add(from, to);
      removable.push_back(from >= to || random() % 4 != 0);
    }
    const auto count = static_cast<int>(checkedBreak(graph, removable));
    for (unsigned subset = 0; subset < 1U << edges; ++subset) {
      if (std::popcount(subset) != count - 1) continue;
      std::vector<bool> dropped(edges);
      for (unsigned edge = 0; edge < edges; ++edge)
        dropped[edge] = removable[edge] && (subset >> edge & 1) != 0;
      REQUIRE(hasCycleWithout(graph, dropped));
    }
  }
}

TEST_CASE("past the limit of the search, every cycle is still broken") {
  constexpr LineGraph::Node nodes = 60;
  LineGraph graph(nodes);
  for (LineGraph::Node from = 0; from < nodes; ++from) {
    for (LineGraph::Node to = 0; to < nodes; ++to) {
      if (from != to) graph.add(from, to);
    }
  }
  CHECK(checkedBreak(graph, std::vector(graph.edges().size(), true)) == graph.edges().size() / 2);
}

}  // namespace includelens

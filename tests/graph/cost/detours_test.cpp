#include "graph/cost/detours.hpp"

#include <algorithm>

#include <doctest/doctest.h>

#include "tests/support/random_unit.hpp"

namespace includelens {

TEST_CASE("a detour is as short as the route of a fresh walk without the line") {
  std::mt19937 random(11);
  int detoured = 0;
  for (int round = 0; round < 300; ++round) {
    CAPTURE(round);
    const UnitGraph graph = test::randomUnit(random);
    const Detours detours(graph);
    for (EntryIndex from = 0; from < graph.entries.size(); ++from) {
      for (const UnitGraph::Edge& edge : graph.edgesOf(from)) {
        if (edge.line == 0) continue;
        const FileLine line{graph.entries[from].file, edge.line};
        const std::vector<EntryIndex> goals = entriesOf(graph, graph.entries[edge.to].file);
        const UnitWalk walk = UnitWalk::fromSource(graph, std::span(&line, 1));
        const auto nearest = std::ranges::find_first_of(walk.reached(), goals);
        const std::vector<FileLine> route = detours.around(line, goals);
        REQUIRE(route.size() == (nearest == walk.reached().end() ? 0 : walk.linesTo(*nearest).size()));
        REQUIRE(std::ranges::count(route, line) == 0);
        detoured += route.size() > 2 ? 1 : 0;
      }
    }
  }
  CHECK(detoured > 1000);
}

}  // namespace includelens

#include "tests/support/random_unit.hpp"

namespace includelens::test {

UnitGraph randomUnit(std::mt19937& random) {
  using Kind = UnitGraph::EdgeKind;
  const auto below = [&](std::size_t bound) { return static_cast<std::uint32_t>(random() % bound); };
  const std::uint32_t files = 2 + below(40);
  UnitGraph graph{.entries = {{FileId{0}, 1, 1000}}};
  std::vector<std::vector<UnitGraph::Edge>> edges(1);
  std::vector<EntryIndex> open{0};
  for (std::uint32_t steps = below(120); steps > 0; --steps) {
    const EntryIndex from = open.back();
    const auto line = static_cast<std::uint32_t>(edges[from].size() + 1);
    const EntryIndex earlier = below(graph.entries.size());
    if (const std::uint32_t roll = below(10); roll < 4) {
      const FileId file{below(files)};
      open.push_back(static_cast<EntryIndex>(graph.entries.size()));
      edges[from].push_back({open.back(), line, Kind::entered});
      graph.entries.push_back({file, below(100), 1000 + file});
      edges.emplace_back();
    } else if (roll < 7) {
      const bool sameFile = earlier < from && graph.entries[earlier].file == graph.entries[from].file;
      edges[from].push_back({earlier, sameFile ? 0 : line, sameFile ? Kind::sameFile : Kind::skipped});
    } else if (open.size() > 1) {
      open.pop_back();
    }
  }
  for (std::size_t entry = 0; entry < edges.size(); ++entry) {
    graph.entries[entry].firstEdge = static_cast<std::uint32_t>(graph.edges.size());
    graph.edges.insert(graph.edges.end(), edges[entry].begin(), edges[entry].end());
    graph.entries[entry].endEdge = static_cast<std::uint32_t>(graph.edges.size());
  }
  return graph;
}

}  // namespace includelens::test

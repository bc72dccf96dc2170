#include "graph/cost/unit_savings.hpp"

#include <map>
#include <random>
#include <set>

#include <doctest/doctest.h>

#include "graph/model/unit_walk.hpp"
#include "tests/support/random_unit.hpp"

namespace includelens {
namespace {

/// Spreads reach until nothing changes.
template <class IsDeleted>
Saving bruteForceSaving(const UnitGraph& graph, IsDeleted isDeleted) {
  std::set<EntryIndex> kept{0};
  for (std::size_t before = 0; before != kept.size();) {
    before = kept.size();
    for (const EntryIndex from : std::set(kept)) {
      for (const UnitGraph::Edge& edge : graph.edgesOf(from)) {
        if (edge.line == 0 || !isDeleted(graph.entries[from].file, edge)) kept.insert(edge.to);
      }
    }
  }
  Saving saving;
  std::map<FileId, std::uint32_t> lostFiles;
  for (EntryIndex entry = 0; entry < graph.entries.size(); ++entry) {
    if (!kept.contains(entry)) saving.codeBytes += graph.entries[entry].codeBytes;
    lostFiles[graph.entries[entry].file] = graph.entries[entry].diskBytes;
  }
  for (const EntryIndex entry : kept) lostFiles.erase(graph.entries[entry].file);
  for (const auto& [file, bytes] : lostFiles) saving.diskBytes += bytes;
  saving.units = lostFiles.empty() ? 0 : 1;
  return saving;
}

}  // namespace

TEST_CASE("savings equal a brute-force deletion on random graphs") {
  std::mt19937 random(7);
  UnitSavings savings;
  const auto inProject = [](FileId file) { return file % 5 != 4; };
  int nonZero = 0;
  for (int round = 0; round < 300; ++round) {
    CAPTURE(round);
    const UnitGraph graph = test::randomUnit(random);
    savings.measure(graph, inProject);
    std::map<FileLine, Saving> lines;
    std::map<FileId, Saving> headers;
    savings.forEachLine([&](FileLine line, const Saving& saving) { lines[line] += saving; });
    savings.forEachHeader([&](FileId file, const Saving& saving) { headers[file] += saving; });
    REQUIRE((savings.size() == sizeOf(graph)));

    for (EntryIndex from = 0; from < graph.entries.size(); ++from) {
      const FileId file = graph.entries[from].file;
      if (file != 0) {
        REQUIRE((headers[file] == bruteForceSaving(graph, [&](FileId owner, const UnitGraph::Edge& edge) {
                   return inProject(owner) && graph.entries[edge.to].file == file;
                 })));
      }
      for (const UnitGraph::Edge& own : graph.edgesOf(from)) {
        if (own.line == 0 || !inProject(file)) continue;
        const FileLine line{file, own.line};
        const Saving expected = bruteForceSaving(graph, [&](FileId owner, const UnitGraph::Edge& edge) {
          return FileLine{owner, edge.line} == line;
        });
        REQUIRE((lines[line] == expected));
        REQUIRE((UnitWalk::fromSource(graph, std::span(&line, 1)).lost() == expected));
        nonZero += expected.units != 0 ? 1 : 0;
      }
    }
  }
  CHECK(nonZero > 1000);
}

}  // namespace includelens

#include "graph/analysis/cut/cut.hpp"

#include <algorithm>
#include <random>
#include <set>

#include <doctest/doctest.h>

#include "graph/model/unit_walk.hpp"

namespace includelens {
namespace {

constexpr std::uint32_t fileCount = 6;
constexpr FileId wanted{fileCount - 1};
constexpr FileId external{4};
constexpr std::uint32_t linesPerFile = 3;

bool isProjects(FileId file) { return file != external; }

/// Some files are entered twice, so that one line makes several edges. A few edges have no line.
UnitGraph randomUnit(std::mt19937& random) {
  UnitGraph graph;
  const std::uint32_t entries = fileCount + random() % 4;
  for (std::uint32_t entry = 0; entry < entries; ++entry) {
    const auto file = static_cast<FileId>(entry < fileCount ? entry : 1 + random() % (fileCount - 1));
    const auto first = static_cast<std::uint32_t>(graph.edges.size());
    for (std::uint32_t line = 1; line <= linesPerFile; ++line) {
      for (std::uint32_t edges = (random() % 5 + 2) / 3; edges > 0; --edges) {
        graph.edges.push_back(
            {static_cast<EntryIndex>(1 + random() % (entries - 1)), random() % 30 == 0 ? 0 : line});
      }
    }
    graph.entries.push_back({file, 1, 1, first, static_cast<std::uint32_t>(graph.edges.size())});
  }
  return graph;
}

bool findsHeader(const UnitGraph& graph, const UnitWalk& walk) {
  return std::ranges::any_of(entriesOf(graph, wanted), [&](EntryIndex entry) { return walk.reaches(entry); });
}
bool seesHeader(const UnitGraph& graph, FileId from, const Cut& removed) {
  return findsHeader(graph, UnitWalk(graph, entriesOf(graph, from), removed));
}
bool unitReadsHeader(const UnitGraph& graph, const Cut& removed) {
  return findsHeader(graph, UnitWalk::fromSource(graph, removed));
}

/// Smallest first.
std::vector<Cut> everySetOfLines() {
  std::vector<Cut> sets(1);
  for (FileId file{}; file < wanted; ++file) {
    for (std::uint32_t line = 1; line <= linesPerFile && isProjects(file); ++line) {
      for (std::size_t count = sets.size(), at = 0; at < count; ++at) {
        sets.emplace_back(Cut(sets[at])).push_back({file, line});
      }
    }
  }
  std::ranges::stable_sort(sets, {}, &Cut::size);
  return sets;
}

TEST_CASE("a minimum cut is as small as brute force finds, and cuts") {
  std::mt19937 random(1);
  const std::vector<Cut> sets = everySetOfLines();
  std::set<std::size_t> sizesMet;
  for (int round = 0; round < 300; ++round) {
    CAPTURE(round);
    const UnitGraph graph = randomUnit(random);
    const auto from = static_cast<FileId>(round % 3);
    const auto least =
        std::ranges::find_if(sets, [&](const Cut& cut) { return !seesHeader(graph, from, cut); });
    const MinimumCuts found = minimumCuts(graph, from, wanted, isProjects);
    REQUIRE(found.cuts.empty() == (least == sets.end()));
    sizesMet.insert(least == sets.end() ? SIZE_MAX : least->size());
    for (const Cut& cut : found.cuts) {
      CHECK(cut.size() == least->size());
      CHECK(std::ranges::find(sets, cut) != sets.end());
      CHECK_FALSE(seesHeader(graph, from, cut));
    }
  }
  CHECK(std::ranges::includes(sizesMet, std::set<std::size_t>{0, 1, 2, SIZE_MAX}));
}

TEST_CASE("the best one, two and three lines free as many units as brute force finds") {
  std::mt19937 random(2);
  const std::vector<Cut> sets = everySetOfLines();
  for (int round = 0; round < 20; ++round) {
    CAPTURE(round);
    std::vector<UnitGraph> units;
    while (units.size() < 8) {
      UnitGraph graph = randomUnit(random);
      graph.entries[0].file = static_cast<FileId>(units.size() % 3);
      if (unitReadsHeader(graph, {})) units.push_back(std::move(graph));
    }
    const auto freedBy = [&](const Cut& cut) -> std::size_t {
      return std::ranges::count_if(units, [&](const UnitGraph& unit) { return !unitReadsHeader(unit, cut); });
    };
    std::vector<std::pair<std::size_t, std::size_t>> expected;  // Lines, and units freed.
    for (const Cut& cut : sets) {
      if (cut.size() > 3 || freedBy(cut) <= (expected.empty() ? 0 : expected.back().second)) continue;
      if (!expected.empty() && expected.back().first == cut.size()) expected.pop_back();
      expected.emplace_back(cut.size(), freedBy(cut));
    }
    const BuildCutQuery query{wanted, units.size(), [&](std::size_t unit) { return units[unit]; }, isProjects,
                              [](FileLine line) { return line.line; }};
    std::vector<std::pair<std::size_t, std::size_t>> found;
    for (const BuildCut& cut : bestCuts(query, {.jobs = 1})) {
      CHECK(cut.unitsFreed == freedBy(cut.lines));
      found.emplace_back(cut.lines.size(), cut.unitsFreed);
    }
    CHECK(found == expected);
  }
}

}  // namespace
}  // namespace includelens

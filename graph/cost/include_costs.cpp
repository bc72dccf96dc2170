#include "graph/cost/include_costs.hpp"

#include <algorithm>

#include "graph/model/unit_walk.hpp"

namespace includelens {
namespace {

std::vector<FileWeight> largestFilesOf(const Scan& scan, const UnitGraph& graph, const UnitWalk& pulled) {
  constexpr std::size_t maxListed = 5;
  // Paths are copied only for the few files that are listed.
  struct Weight {
    const std::string* path;
    std::int64_t codeBytes = 0;
    Seconds seconds;
  };
  std::vector<Weight> weights;
  std::vector<std::uint32_t> positions;  // It maps a FileId to a position in `weights`, plus one.
  for (const EntryIndex index : pulled.reached()) {
    const UnitGraph::Entry& entry = graph.entries[index];
    if (entry.codeBytes == 0) continue;
    if (entry.file >= positions.size()) positions.resize(2 * std::size_t{entry.file} + 1);
    if (positions[entry.file] == 0) {
      weights.push_back({&scan.pathOf(entry.file)});
      positions[entry.file] = static_cast<std::uint32_t>(weights.size());
    }
    weights[positions[entry.file] - 1].codeBytes += entry.codeBytes;
    weights[positions[entry.file] - 1].seconds += {entry.microseconds};
  }
  const auto listed = static_cast<std::ptrdiff_t>(std::min(maxListed, weights.size()));
  std::ranges::partial_sort(weights, weights.begin() + listed, [](const Weight& a, const Weight& b) {
    return a.codeBytes != b.codeBytes ? a.codeBytes > b.codeBytes : *a.path < *b.path;
  });
  std::vector<FileWeight> largest;
  for (const Weight& weight : std::span(weights).first(listed))
    largest.push_back({*weight.path, weight.codeBytes, weight.seconds});
  return largest;
}

}  // namespace

std::vector<IncludeCost> includeCostsOf(const Scan& scan, FileId file, UnitIndex unit) {
  const UnitGraph graph = scan.graphOf(unit);
  const std::vector<EntryIndex> ownEntries = entriesOf(graph, file);
  std::vector<IncludeCost> costs;
  for (IncludeSite& site : scan.includesOf(file, unit)) {
    IncludeCost& cost = costs.emplace_back(IncludeCost{.site = std::move(site)});
    std::vector<EntryIndex> targets;
    for (const EntryIndex entry : ownEntries) {
      for (const UnitGraph::Edge& edge : graph.edgesOf(entry)) {
        if (edge.line == cost.site.line) targets.push_back(edge.to);
      }
    }
    if (targets.empty()) continue;

    const UnitWalk pulled(graph, targets);
    cost.pulls = pulled.size();
    cost.largestContents = largestFilesOf(scan, graph, pulled);
    const FileLine line{file, cost.site.line};
    const UnitWalk kept = UnitWalk::fromSource(graph, std::span(&line, 1));
    cost.savesHere = kept.lost();
    const auto isTarget = [&](EntryIndex entry) {
      return graph.entries[entry].file == cost.site.targets.front();
    };
    if (const auto nearest = std::ranges::find_if(kept.reached(), isTarget);
        nearest != kept.reached().end()) {
      cost.otherRoute = scan.chainOf(kept.linesTo(*nearest));
    }
  }
  return costs;
}

}  // namespace includelens

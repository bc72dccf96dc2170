#include "graph/cost/include_costs.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>
#include <utility>

#include "graph/cost/detours.hpp"
#include "graph/cost/unit_savings.hpp"

namespace includelens {
namespace {

/// Weighs what some entries pull in. Its time depends on how much that is, and not on the size of the unit.
class PullWeigher {
public:
  PullWeigher(const Scan& scan, const UnitGraph& graph)
      : scan_(scan), graph_(graph), walk_(graph, {}), byFirstEntry_(graph.entries.size()) {
    std::vector<EntryIndex> firstEntries;  // It maps a FileId to its first entry, plus one.
    for (const UnitGraph::Entry& entry : graph.entries) {
      if (entry.file >= firstEntries.size()) firstEntries.resize(2 * std::size_t{entry.file} + 1);
      if (firstEntries[entry.file] == 0) firstEntries[entry.file] = firstEntryOf_.size() + 1;
      firstEntryOf_.push_back(firstEntries[entry.file] - 1);
    }
  }

  void weigh(std::span<const EntryIndex> targets, IncludeCost& cost) {
    walk_.restart(targets);
    std::vector<EntryIndex> files;
    for (const EntryIndex index : walk_.reached()) {
      Size& size = byFirstEntry_[firstEntryOf_[index]];
      if (size.files == 0) {
        files.push_back(firstEntryOf_[index]);
        size += graph_.entries[index].sizePerFile();
      }
      size += graph_.entries[index].sizePerEntry();
    }
    cost.largestContents = largestOf(files);
    for (const EntryIndex first : files) cost.pulls += std::exchange(byFirstEntry_[first], {});
  }

private:
  const std::string& pathOf(EntryIndex entry) const { return scan_.pathOf(graph_.entries[entry].file); }

  std::vector<FileWeight> largestOf(std::vector<EntryIndex>& files) const {
    constexpr std::size_t maxListed = 5;
    const auto listed = static_cast<std::ptrdiff_t>(std::min(maxListed, files.size()));
    std::ranges::partial_sort(files, files.begin() + listed, [&](EntryIndex one, EntryIndex other) {
      const std::int64_t lead = byFirstEntry_[one].codeBytes - byFirstEntry_[other].codeBytes;
      return lead != 0 ? lead > 0 : pathOf(one) < pathOf(other);
    });
    std::vector<FileWeight> largest;
    for (const EntryIndex first : std::span(files).first(listed)) {
      const Size& size = byFirstEntry_[first];
      if (size.codeBytes > 0) largest.push_back({pathOf(first), size.codeBytes, size.seconds});
    }
    return largest;
  }

  const Scan& scan_;
  const UnitGraph& graph_;
  UnitWalk walk_;
  std::vector<EntryIndex> firstEntryOf_;  ///< It maps an entry to the first entry of the same file.
  std::vector<Size> byFirstEntry_;        ///< It is all zero between calls.
};

std::map<std::uint32_t, Saving> savingsByLine(const UnitGraph& graph, FileId file) {
  UnitSavings savings;
  savings.measure(graph, [&](FileId other) { return other == file; });
  std::map<std::uint32_t, Saving> byLine;
  savings.forEachLine([&](FileLine line, const Saving& saving) { byLine[line.line] = saving; });
  return byLine;
}

}  // namespace

std::vector<IncludeCost> includeCostsOf(const Scan& scan, FileId file, UnitIndex unit) {
  const UnitGraph graph = scan.graphOf(unit);
  std::map<std::uint32_t, std::vector<EntryIndex>> targetsByLine;
  std::unordered_map<FileId, std::vector<EntryIndex>> entriesOfTargets;
  for (const EntryIndex entry : entriesOf(graph, file)) {
    for (const UnitGraph::Edge& edge : graph.edgesOf(entry)) {
      targetsByLine[edge.line].push_back(edge.to);
      entriesOfTargets.try_emplace(graph.entries[edge.to].file);
    }
  }
  for (EntryIndex entry = 0; entry < graph.entries.size(); ++entry) {
    if (const auto target = entriesOfTargets.find(graph.entries[entry].file);
        target != entriesOfTargets.end())
      target->second.push_back(entry);
  }

  PullWeigher weigher(scan, graph);
  const Detours detours(graph);
  std::map<std::uint32_t, Saving> savings = savingsByLine(graph, file);
  std::vector<IncludeCost> costs;
  for (IncludeSite& site : scan.includesOf(file, unit)) {
    IncludeCost& cost = costs.emplace_back(IncludeCost{.site = std::move(site)});
    const auto targets = targetsByLine.find(cost.site.line);
    if (targets == targetsByLine.end()) continue;
    weigher.weigh(targets->second, cost);
    cost.savesHere = savings[cost.site.line];
    cost.otherRoute =
        scan.chainOf(detours.around({file, cost.site.line}, entriesOfTargets[cost.site.targets.front()]));
  }
  return costs;
}

}  // namespace includelens

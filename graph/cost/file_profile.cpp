#include "graph/cost/file_profile.hpp"

#include <algorithm>

#include "graph/model/entry_tree.hpp"
#include "graph/model/unit_walk.hpp"

namespace includelens {
namespace {

constexpr std::size_t maxEntrances = 3;

struct EntranceTally {
  FileLine at;
  std::size_t units = 0;
  UnitIndex firstUnit{};
  EntryIndex includerThere = 0;
};

struct FileTally {
  bool isExternal = false;
  std::int64_t codeBytes = 0;
  std::int64_t chargedBytes = 0;
  std::vector<EntranceTally> entrances;
};

void tallyUnit(const UnitGraph& graph, UnitIndex unit, std::vector<FileTally>& tallies) {
  // Entries are in the order of reading, so going backwards leaves each file's first.
  std::vector<EntryIndex> firstEntry(tallies.size());
  for (auto entry = static_cast<EntryIndex>(graph.entries.size()); entry-- > 0;)
    firstEntry[graph.entries[entry].file] = entry;
  std::vector<bool> isCounted(graph.entries.size());
  for (EntryIndex entry = 0; entry < graph.entries.size(); ++entry) {
    tallies[graph.entries[entry].file].codeBytes += graph.entries[entry].codeBytes;
    for (const UnitGraph::Edge& edge : graph.edgesOf(entry)) {
      const FileId file = graph.entries[edge.to].file;
      const bool reads =
          edge.kind == UnitGraph::EdgeKind::entered || edge.kind == UnitGraph::EdgeKind::forced;
      if (!reads || firstEntry[file] != edge.to || isCounted[edge.to]) continue;
      isCounted[edge.to] = true;
      const FileLine at{graph.entries[entry].file, edge.line};
      std::vector<EntranceTally>& entrances = tallies[file].entrances;
      auto entrance = std::ranges::find(entrances, at, &EntranceTally::at);
      if (entrance == entrances.end()) entrance = entrances.insert(entrance, {at, 0, unit, entry});
      ++entrance->units;
    }
  }
}

void chargeUnit(const UnitGraph& graph, std::vector<FileTally>& tallies) {
  const EntryTree tree(graph);
  std::vector<FileId> payers(graph.entries.size());
  for (EntryIndex entry = 0; entry < graph.entries.size(); ++entry) {
    const FileId file = graph.entries[entry].file;
    payers[entry] = entry != 0 && tallies[file].isExternal ? payers[tree.parentOf(entry)] : file;
    tallies[payers[entry]].chargedBytes += graph.entries[entry].codeBytes;
  }
}

struct WantedChain {
  const EntranceTally* tally = nullptr;
  FileId file{};
  std::vector<FileLine>* chain = nullptr;
};

void traceChains(const UnitGraph& graph, const std::vector<WantedChain>& wanted) {
  const UnitWalk walk = UnitWalk::fromSource(graph);
  for (const auto& [tally, file, chain] : wanted) {
    *chain = walk.linesTo(tally->includerThere);
    chain->back().line = tally->at.line;
    chain->push_back({.file = file});
  }
}

}  // namespace

std::vector<FileProfile> profileFiles(const Scan& scan, const Ownership& ownership,
                                      const TaskControl& control) {
  const std::vector<FileId>& files = scan.files();
  if (files.empty()) return {};
  std::vector<FileTally> tallies(*std::ranges::max_element(files) + 1);
  for (const FileId file : files)
    tallies[file].isExternal = ownership.ownerOf(scan.pathOf(file)) == Owner::external;
  for (UnitIndex unit{}; unit < scan.unitCount(); ++unit) {
    control.throwIfCancelled();
    const UnitGraph graph = scan.graphOf(unit);
    tallyUnit(graph, unit, tallies);
    chargeUnit(graph, tallies);
  }

  std::vector<FileProfile> profiles(files.size());
  std::vector<std::vector<WantedChain>> wantedOfUnit(scan.unitCount());
  for (std::size_t index = 0; index < files.size(); ++index) {
    const FileId file = files[index];
    std::vector<EntranceTally>& entrances = tallies[file].entrances;
    std::ranges::stable_sort(entrances, std::greater(), &EntranceTally::units);
    FileProfile& profile = profiles[index] = {
        file, scan.readersOf(file).size(), tallies[file].codeBytes, tallies[file].chargedBytes, {}};
    profile.entrances.resize(std::min(entrances.size(), maxEntrances));
    for (std::size_t rank = 0; rank < profile.entrances.size(); ++rank) {
      profile.entrances[rank].units = entrances[rank].units;
      wantedOfUnit[entrances[rank].firstUnit].push_back(
          {&entrances[rank], file, &profile.entrances[rank].chain});
    }
  }
  parallelFor(control, "Tracing chains", wantedOfUnit.size(), [&](std::size_t unit, unsigned /*worker*/) {
    if (!wantedOfUnit[unit].empty())
      traceChains(scan.graphOf(static_cast<UnitIndex>(unit)), wantedOfUnit[unit]);
  });
  return profiles;
}

}  // namespace includelens

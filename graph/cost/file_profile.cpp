#include "graph/cost/file_profile.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "graph/model/entry_tree.hpp"
#include "graph/model/id_set.hpp"

namespace includelens {
namespace {

constexpr std::size_t maxEntrances = 3;

/// A route is a chain without its source, so that several units can share it.
struct Route {
  FileLine last;
  FileId file{};
  std::size_t units = 0;
  UnitIndex firstUnit{};
  EntryIndex entryThere = 0;
};

class Routes {
public:
  /// Counts the route by which the compiler first reads each file.
  void addUnit(const UnitGraph& graph, const EntryTree& tree, UnitIndex unit) {
    std::vector<std::uint32_t> ids(graph.entries.size(), noRoute);
    FileSet read;
    for (EntryIndex entry = 1; entry < graph.entries.size(); ++entry) {
      const EntryIndex parent = tree.parentOf(entry);
      const FileId file = graph.entries[entry].file;
      const FileLine at{graph.entries[parent].file, tree.lineOf(entry)};
      ids[entry] = idOf(ids[parent], parent == 0 ? FileLine() : at, file);
      if (read.has(file)) continue;
      read.add(file);
      // An include in a source is counted by its line, which no other source shares.
      const std::uint32_t id = parent == 0 ? idOf(noRoute, at, file) : ids[entry];
      Route& route = routes_[id];
      if (route.units == 0) route = {at, file, 0, unit, entry};
      ++route.units;
    }
  }

  /// The routes of one entrance are adjacent, with the commonest first.
  std::vector<Route> take() {
    std::erase_if(routes_, [](const Route& route) { return route.units == 0; });
    std::ranges::sort(routes_, {}, [](const Route& route) {
      return std::tuple(route.file, route.last, SIZE_MAX - route.units, route.firstUnit);
    });
    return std::move(routes_);
  }

private:
  static constexpr std::uint32_t noRoute = UINT32_MAX;

  std::uint32_t idOf(std::uint32_t before, FileLine at, FileId file) {
    const auto [known, isNew] = ids_.try_emplace({before, at, file}, routes_.size());
    if (isNew) routes_.emplace_back();
    return known->second;
  }

  std::map<std::tuple<std::uint32_t, FileLine, FileId>, std::uint32_t> ids_;
  std::vector<Route> routes_;
};

struct EntranceTally {
  const Route* commonest = nullptr;
  std::size_t units = 0;
};

struct FileTally {
  bool isExternal = false;
  std::int64_t codeBytes = 0;
  std::int64_t chargedBytes = 0;
  std::vector<EntranceTally> entrances;
};

void chargeUnit(const UnitGraph& graph, const EntryTree& tree, std::vector<FileTally>& tallies) {
  std::vector<FileId> payers(graph.entries.size());
  for (EntryIndex entry = 0; entry < graph.entries.size(); ++entry) {
    const FileId file = graph.entries[entry].file;
    tallies[file].codeBytes += graph.entries[entry].codeBytes;
    payers[entry] = entry != 0 && tallies[file].isExternal ? payers[tree.parentOf(entry)] : file;
    tallies[payers[entry]].chargedBytes += graph.entries[entry].codeBytes;
  }
}

using WantedChains = std::vector<std::pair<EntryIndex, Entrance*>>;

}  // namespace

std::vector<FileProfile> profileFiles(const Scan& scan, const Ownership& ownership,
                                      const TaskControl& control) {
  const std::vector<FileId>& files = scan.files();
  if (files.empty()) return {};
  std::vector<FileTally> tallies(*std::ranges::max_element(files) + 1);
  for (const FileId file : files)
    tallies[file].isExternal = ownership.ownerOf(scan.pathOf(file)) == Owner::external;
  Routes routes;
  for (UnitIndex unit{}; unit < scan.unitCount(); ++unit) {
    control.throwIfCancelled();
    const UnitGraph graph = scan.graphOf(unit);
    const EntryTree tree(graph);
    routes.addUnit(graph, tree, unit);
    chargeUnit(graph, tree, tallies);
  }
  const std::vector<Route> taken = routes.take();
  for (const Route& route : taken) {
    std::vector<EntranceTally>& entrances = tallies[route.file].entrances;
    if (entrances.empty() || entrances.back().commonest->last != route.last) entrances.push_back({&route});
    entrances.back().units += route.units;
  }

  std::vector<FileProfile> profiles(files.size());
  std::vector<WantedChains> wantedOfUnit(scan.unitCount());
  for (std::size_t index = 0; index < files.size(); ++index) {
    const FileId file = files[index];
    std::vector<EntranceTally>& entrances = tallies[file].entrances;
    std::ranges::sort(entrances, {}, [](const EntranceTally& one) {
      return std::pair(SIZE_MAX - one.units, one.commonest->firstUnit);
    });
    FileProfile& profile = profiles[index] = {
        file, scan.readersOf(file).size(), tallies[file].codeBytes, tallies[file].chargedBytes, {}};
    profile.entrances.resize(std::min(entrances.size(), maxEntrances));
    for (std::size_t rank = 0; rank < profile.entrances.size(); ++rank) {
      const Route& route = *entrances[rank].commonest;
      profile.entrances[rank] = {.units = entrances[rank].units, .unitsOfChain = route.units};
      wantedOfUnit[route.firstUnit].emplace_back(route.entryThere, &profile.entrances[rank]);
    }
  }
  parallelFor(control, "Tracing chains", wantedOfUnit.size(), [&](std::size_t unit, unsigned /*worker*/) {
    if (wantedOfUnit[unit].empty()) return;
    const UnitGraph graph = scan.graphOf(static_cast<UnitIndex>(unit));
    const EntryTree tree(graph);
    for (const auto& [entry, entrance] : wantedOfUnit[unit]) entrance->chain = tree.linesTo(entry);
  });
  return profiles;
}

}  // namespace includelens

// The insides of a Scan, for the files that implement it.
#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "graph/model/time_rates.hpp"
#include "graph/scan/module_graph.hpp"
#include "graph/scan/unit_record.hpp"
#include "graph/support/lazy.hpp"

namespace includelens {

namespace scan {

/// How the units use one file.
struct FileUse {
  std::vector<UnitIndex> readers;
  /// Each distinct visit, and how many entries it has.
  std::vector<std::pair<const Visit*, std::int64_t>> visits;
  std::int64_t unitsOfSource = 0;  ///< It is the source of this many of its readers.
  /// This stays valid across scans, since rescanning a reader replaces the whole `FileUse`.
  mutable UnitIndex nearestReader{};
  mutable std::once_flag nearestReaderChosen;
};

using UnitRecords = std::vector<std::shared_ptr<const UnitRecord>>;
/// By FileId; null for a file that no unit reads.
using FileUses = std::vector<std::shared_ptr<const FileUse>>;

/// Brings `uses` from the units `before` to the units `after`, in time proportional to those that differ.
void updateFileUses(FileUses& uses, const UnitRecords& before, const UnitRecords& after);

/// Applies the changes to the texts and disk cache of `after`, which starts as a copy of `before`. Returns
/// for each unit of `before` whether it must be scanned again.
std::vector<bool> applyChanges(const Scan::State& before, const InputChanges& changes, Scan::State& after);

}  // namespace scan

struct Scan::State {
  std::weak_ptr<const Scan> self;
  std::shared_ptr<scan::Tables> tables;
  std::shared_ptr<const Database> database;
  std::shared_ptr<const SetupProvider> setups;
  std::shared_ptr<const TimeRates> rates;
  Shortcuts shortcuts = Shortcuts::all;
  ReplacedTexts replaced;
  /// Only the listings change later, under the mutex, and only in names that no unit looked up.
  mutable scan::DiskKnowledge disk;
  mutable std::mutex listingsMutex;
  scan::UnitRecords units;
  scan::FileUses uses;
  std::size_t rescannedUnits = 0;

  mutable std::once_flag filesSorted;
  mutable std::vector<FileId> files;
  mutable std::once_flag edgesGathered;
  mutable std::vector<ScannedEdge> edges;
  Lazy<ModuleGraph> modules;

  OverlayFileSystem fileSystem() const { return {tables->disk, replaced}; }
  auto listings() const {
    const std::scoped_lock lock(listingsMutex);
    return disk.listings;
  }
  const lex::SourceFile& sourceOf(const scan::Visit& visit) const {
    return visit.rules == 0 ? *disk.sources[visit.file] : *disk.variants.at({visit.file, visit.rules});
  }
  const scan::FileUse* useOf(FileId file) const { return file < uses.size() ? uses[file].get() : nullptr; }

  /// Each fills in its list once. Given an `earlier` state, it redoes only what differs from that.
  void sortFiles(const State* earlier) const;
  void gatherEdges(const State* earlier) const;

  template <class Body>
  void forEachVisit(Body body) const {
    for (const auto& use : uses) {
      if (!use) continue;
      for (const auto& [visit, entries] : use->visits) body(*visit);
    }
  }
  /// Returns each distinct visit that has a fault, or whose file has.
  std::vector<const scan::Visit*> faultyVisits() const;
};

}  // namespace includelens

// Two scans of one project, and which of their files and units correspond.
#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "graph/scan/scan.hpp"

namespace includelens {

/// Whether the two enter the same files in the same order, and take as much code from each.
bool readsTheSame(const UnitGraph& before, const UnitGraph& after);

class ScanPair {
public:
  /// A new unit has no `before`, and a deleted one no `after`.
  struct Units {
    std::optional<UnitIndex> before;
    std::optional<UnitIndex> after;
  };

  /// `presentPathOf` says where a file of `before` is now. Both scans must outlive the pair.
  ScanPair(const Scan& before, const Scan& after, const PathRewriter& presentPathOf);

  const Scan& before() const { return before_; }
  const Scan& after() const { return after_; }
  const std::vector<Units>& units() const { return units_; }

  /// The graph of a unit of `before`, with the ids and the times that its files have in `after`.
  UnitGraph earlierGraphOf(UnitIndex unit) const;
  /// The id in `before` of a file of `after`; nothing unless `before` reads it.
  std::optional<FileId> earlierIdOf(FileId file) const;

private:
  const Scan& before_;
  const Scan& after_;
  std::unordered_map<FileId, FileId> presentIds_;
  std::unordered_map<FileId, FileId> earlierIds_;
  std::vector<Units> units_;
};

}  // namespace includelens

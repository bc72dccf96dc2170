// The units that a change to some files rebuilds.
#pragma once

#include <set>

#include "graph/project/snapshot.hpp"

namespace includelens {

struct AffectedUnits {
  std::set<UnitIndex> units;
  /// The units' sources. Of a unity unit, these are the user's sources that reach a changed file.
  std::set<FileId> sources;
  std::vector<std::size_t> unread;  ///< These are the positions of the changed files that no unit reads.
};

/// `changed` are named as in lookup.hpp, and may have been deleted. With `onePerHeader`, only enough units
/// are listed to read each of them once.
AffectedUnits findAffectedUnits(const Snapshot& snapshot, const std::vector<std::string>& changed,
                                bool onePerHeader);

}  // namespace includelens

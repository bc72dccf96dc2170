// The user's sources behind a unit that the build system made by joining several.
#pragma once

#include <vector>

#include "graph/project/snapshot.hpp"

namespace includelens {

/// The sources that a generated unity file includes. It is empty for any other unit.
std::vector<FileId> unitySourcesOf(const Snapshot& snapshot, UnitIndex unit);

/// The sources by which users know the unit: its own, or those of a unity unit that reach one of the sorted
/// `files`. If only the unity file itself reaches one, that is all of them.
std::vector<FileId> sourcesReaching(const Snapshot& snapshot, UnitIndex unit,
                                    const std::vector<FileId>& files);

/// The one source to name for an answer about `file` within the unit.
FileId sourceShownFor(const Snapshot& snapshot, UnitIndex unit, FileId file);

}  // namespace includelens

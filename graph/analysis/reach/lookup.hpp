// Resolves what users type to files and units.
//
// Queries name a file by its real path. A file known only from maps, or an include that text matching cannot
// find, has the fullest name that is known, which may be relative (`vector`).
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "graph/project/snapshot.hpp"

namespace includelens {

/// Returns the file that an absolute path, a path from the root or a unique suffix names. Throws InputError,
/// with the candidates or near misses, if there are several or none.
std::string resolveFile(const Snapshot& snapshot, std::string_view argument, const TaskControl& control = {});
/// This is like `resolveFile`, but considers only the files that units read, so it needs no maps or text.
FileId resolveScannedFile(const Snapshot& snapshot, std::string_view argument);
/// Returns the file at that path, or else the scanned file with that suffix. Throws InputError if ambiguous.
std::optional<std::string> findScannedFile(const Snapshot& snapshot, std::string_view argument);
/// Returns nothing unless some unit reads the file at this real path.
std::optional<FileId> scannedIdOf(const Snapshot& snapshot, std::string_view path);
/// Returns every file that `argument` could name, which is one file if it is a path.
std::vector<std::string> filesNamed(const Snapshot& snapshot, std::string_view argument,
                                    const TaskControl& control = {});
/// The result is sorted.
std::vector<std::string_view> knownFiles(const Snapshot& snapshot, const TaskControl& control = {});

std::size_t countInexactUnits(const Scan& scan);
std::optional<UnitIndex> unitWithId(const Scan& scan, std::string_view id);
/// Returns the units that an id or a source file names, in database order. Throws InputError if none.
std::vector<UnitIndex> resolveUnits(const Snapshot& snapshot, std::string_view argument);

/// Chooses the unit in which to answer for a scanned file: the one with `chosenId` if that reads it, else the
/// file's own, else the one with the same stem (`a.cpp` for `a.h`), else the nearest in the tree.
UnitIndex contextOf(const Scan& scan, FileId file, std::string_view chosenId = {});

}  // namespace includelens

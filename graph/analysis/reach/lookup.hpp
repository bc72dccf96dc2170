// From what users type to files and units.
//
// Queries name a file by its real path. A file known only from maps, or an include that text matching cannot
// find, goes by the fullest name that there is, which may be relative (`vector`).
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "graph/project/snapshot.hpp"

namespace includelens {

/// The file that an absolute path, a path from the root or a unique suffix names. Throws InputError, with the
/// candidates or near misses, if there are several or none.
std::string resolveFile(const Snapshot& snapshot, std::string_view argument, const TaskControl& control = {});
/// The same among the files that units read, which needs neither maps nor text.
FileId resolveScannedFile(const Snapshot& snapshot, std::string_view argument);
/// The file that a path names, whether or not a unit reads it; else the scanned file with that suffix; else
/// nothing. Throws InputError if several have it.
std::optional<std::string> findScannedFile(const Snapshot& snapshot, std::string_view argument);
/// Nothing unless some unit reads the file at this real path.
std::optional<FileId> scannedIdOf(const Snapshot& snapshot, std::string_view path);
/// Every file that `argument` could name; one, if it is a path.
std::vector<std::string> filesNamed(const Snapshot& snapshot, std::string_view argument,
                                    const TaskControl& control = {});
/// Every known file, sorted.
std::vector<std::string_view> knownFiles(const Snapshot& snapshot, const TaskControl& control = {});

std::size_t countInexactUnits(const Scan& scan);
std::optional<UnitIndex> unitWithId(const Scan& scan, std::string_view id);
/// The units that an id or a source file names, in database order. Throws InputError if there is none.
std::vector<UnitIndex> resolveUnits(const Snapshot& snapshot, std::string_view argument);

/// The unit within which to answer for a file that some unit reads: the one with `chosenId` if that reads it,
/// else its own, else its namesake's (`a.cpp` for `a.h`), else the nearest in the tree.
UnitIndex contextOf(const Scan& scan, FileId file, std::string_view chosenId = {});

}  // namespace includelens

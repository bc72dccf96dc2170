// Finds and loads Doxygen's include graphs, and notices when they change.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "graph/doxygen/map_set.hpp"
#include "graph/model/file_system.hpp"
#include "graph/support/task.hpp"

namespace includelens::doxygen {

struct LoadedMaps : MapSet {
  std::vector<std::string> arguments;  ///< The paths to load, with links resolved.
  /// The existing folders in which a change can alter the maps.
  std::vector<std::string> watchedFolders;
  std::uint64_t diskFingerprint = 0;

  /// Whether writing, making or removing this real path calls for a new load.
  bool isAffectedBy(std::string_view path) const;
  /// Compares the maps with the disk, for when events may have been missed.
  bool hasChangedOnDisk(const FileSystem& disk) const;
};

/// Each argument is the absolute path of a file or folder, and is proved apart from the others. One that is
/// missing or holds no map is a problem, like each bad file; only `Cancelled` is thrown.
std::shared_ptr<const LoadedMaps> loadMaps(const FileSystem& disk, const std::vector<std::string>& arguments,
                                           const TaskControl& control);

/// The folders under `root` that hold include graphs, one for each Doxygen run: those that a Doxyfile names,
/// or else the usual ones, or else the root itself or the maps that were pasted into its text files.
std::vector<std::string> discoverMaps(const FileSystem& disk, const std::string& root);

}  // namespace includelens::doxygen

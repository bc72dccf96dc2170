// Finds the project's root for a command that is run without --root.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "graph/model/database.hpp"
#include "graph/model/file_system.hpp"

namespace includelens {

/// Paths are absolute, and the two folders have their links resolved.
struct RootSearch {
  std::string current;
  std::string home;                    ///< It may be empty.
  std::string_view settingsFileName;   ///< A folder that holds this file is a root.
  std::vector<std::string> databases;  ///< The files or folders that the user named.
  std::span<const PathMapping> mappings;
};

struct FoundRoot {
  std::string root;
  /// The database of the build folder that the user is in, if any. A search from `root` might find another.
  std::string database;
};

/// Falls back on the current folder. A database can sway the result, so the caller must go on distrusting the
/// programs in the current folder.
FoundRoot findProjectRoot(const FileSystem& disk, const RootSearch& search);

/// Whether the folder holds far more than one project, as `/` and the home folder do.
bool isTooWideForRoot(std::string_view folder, std::string_view home);

}  // namespace includelens

#pragma once

#include <string>
#include <vector>

#include "graph/model/database.hpp"
#include "graph/model/file_system.hpp"

namespace includelens {

/// Whether CMake, Meson or `configure` has set up this folder to build sources that lie elsewhere.
bool isConfiguredBuildFolder(const FileSystem& disk, const std::string& folder);
/// Also true on weaker signs, such as the folder's name.
bool looksLikeBuildFolder(const FileSystem& disk, const std::string& folder);

/// The real path of the source folder that CMake recorded in `buildFolder`. Empty unless it exists.
std::string cmakeSourceFolderOf(const FileSystem& disk, const std::string& buildFolder);

/// The real paths of the database's folders that hold a build, and so generated files rather than the
/// project's own. A build in the source tree has none.
std::vector<std::string> separateBuildFolders(const FileSystem& disk, const Database& database,
                                              const std::string& root);

}  // namespace includelens

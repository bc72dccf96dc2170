// What a build installs, as CMake and Meson record it in the build folder, or as Automake's files list it.
#pragma once

#include "graph/model/database.hpp"
#include "graph/model/file_system.hpp"

namespace includelens {

/// Returns the real paths of headers, and of folders that are installed whole or in part.
std::vector<std::string> installedPathsOf(const FileSystem& disk, const Database& database,
                                          const std::string& root);

}  // namespace includelens

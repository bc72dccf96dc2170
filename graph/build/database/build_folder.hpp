#pragma once

#include <string>

#include "graph/model/database.hpp"
#include "graph/model/file_system.hpp"

namespace includelens {

/// The real path of the database's folder if that holds a build, and so generated files rather than the
/// project's own. Empty otherwise, as when the build is in the source tree.
std::string separateBuildFolder(const FileSystem& disk, const Database& database, const std::string& root);

}  // namespace includelens

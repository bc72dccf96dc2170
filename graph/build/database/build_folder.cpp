#include "graph/build/database/build_folder.hpp"

#include "graph/support/paths.hpp"

namespace includelens {

std::string separateBuildFolder(const FileSystem& disk, const Database& database, const std::string& root) {
  std::string folder(folderOf(disk.realPath(database.path)));
  const auto holds = [&](std::string_view name) { return disk.exists(joinPath(folder, name)); };
  const bool isBuild =
      holds("CMakeCache.txt") || holds("build.ninja") || baseNameOf(folder).starts_with("build");
  return isBuild && !holds("CMakeLists.txt") && !isWithin(folder, root) ? folder : "";
}

}  // namespace includelens

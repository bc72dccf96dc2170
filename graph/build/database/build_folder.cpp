#include "graph/build/database/build_folder.hpp"

#include "graph/support/paths.hpp"
#include "graph/support/platform/files.hpp"

namespace includelens {

std::string separateBuildFolder(const Database& database, const std::string& root) {
  std::string folder(folderOf(platform::realPath(database.path)));
  const auto holds = [&](std::string_view name) {
    return platform::statusOf(joinPath(folder, name)).kind != platform::FileKind::missing;
  };
  const bool isBuild =
      holds("CMakeCache.txt") || holds("build.ninja") || baseNameOf(folder).starts_with("build");
  return isBuild && !holds("CMakeLists.txt") && !isWithin(folder, root) ? folder : "";
}

}  // namespace includelens

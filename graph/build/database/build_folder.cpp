#include "graph/build/database/build_folder.hpp"

#include "graph/support/paths.hpp"
#include "graph/support/sorted.hpp"
#include "graph/support/words.hpp"

namespace includelens {

bool isConfiguredBuildFolder(const FileSystem& disk, const std::string& folder) {
  const auto has = [&](std::string_view name) { return disk.exists(joinPath(folder, name)); };
  return (has("CMakeCache.txt") && !has("CMakeLists.txt")) || has("meson-info") ||
         (has("config.status") && !has("configure"));
}

bool looksLikeBuildFolder(const FileSystem& disk, const std::string& folder) {
  const auto has = [&](std::string_view name) { return disk.exists(joinPath(folder, name)); };
  return isConfiguredBuildFolder(disk, folder) ||
         ((has("build.ninja") || baseNameOf(folder).starts_with("build")) && !has("CMakeLists.txt"));
}

std::string cmakeSourceFolderOf(const FileSystem& disk, const std::string& buildFolder) {
  constexpr std::string_view key = "CMAKE_HOME_DIRECTORY:INTERNAL=";
  const std::string cache = disk.readTextOrEmpty(joinPath(buildFolder, "CMakeCache.txt"), 16 << 20);
  for (const std::string_view line : fieldsOf(cache, "\r\n")) {
    if (!line.starts_with(key)) continue;
    const std::string folder(line.substr(key.size()));
    if (isAbsolutePath(folder) && disk.isFile(joinPath(folder, "CMakeLists.txt")))
      return disk.realPath(folder);
  }
  return {};
}

std::vector<std::string> separateBuildFolders(const FileSystem& disk, const Database& database,
                                              const std::string& root) {
  std::vector<std::string> folders;
  const auto consider = [&](const std::string& path) {
    std::string folder(folderOf(disk.realPath(path)));
    if (looksLikeBuildFolder(disk, folder) && !isWithin(folder, root)) folders.push_back(std::move(folder));
  };
  consider(database.path);
  for (const Configuration& configuration : database.configurations) consider(configuration.database);
  return sortedUnique(std::move(folders));
}

}  // namespace includelens

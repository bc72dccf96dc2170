#include "graph/build/database/discovery.hpp"

#include <algorithm>

#include "graph/support/paths.hpp"
#include "graph/support/sorted.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

constexpr std::string_view jsonDatabaseName = "compile_commands.json";
constexpr std::string_view flagsDatabaseName = "compile_flags.txt";

std::string_view yamlScalarAt(std::string_view text) {
  text = withoutBlanks(text);
  if (text.starts_with('"') || text.starts_with('\'')) return text.substr(1, text.find(text[0], 1) - 1);
  return withoutBlanks(text.substr(0, std::min(text.find(" #"), text.find_first_of(",}"))));
}

/// The folder in the first `CompilationDatabase:` of the root's `.clangd`.
std::optional<std::string> folderFromClangdConfig(const FileSystem& disk, const std::string& root) {
  const std::string path = joinPath(root, ".clangd");
  if (!disk.isFile(path)) return std::nullopt;
  const std::string text = disk.readTextOrEmpty(path, 1 << 20);  // clangd reports errors in its own file.
  constexpr std::string_view key = "CompilationDatabase:";
  for (const std::string_view line : fieldsOf(text, "\r\n")) {
    const std::size_t at = line.find(key);
    if (at == std::string_view::npos || line.find('#') < at) continue;
    const std::string_view value = yamlScalarAt(line.substr(at + key.size()));
    if (!value.empty() && !isAmong(value, "Ancestors None")) return normalPath(joinPath(root, value));
  }
  return std::nullopt;
}

void addSubfolders(const FileSystem& disk, const std::string& parent, std::string_view prefix,
                   std::vector<std::string>& folders) {
  for (const auto& item : disk.itemsIn(parent)) {
    if (!item.name.starts_with(prefix)) continue;
    std::string path = joinPath(parent, item.name);
    if (disk.isFolder(path)) folders.push_back(std::move(path));
  }
}

std::vector<std::string> usualBuildFolders(const FileSystem& disk, const std::string& root) {
  std::vector<std::string> folders;
  addSubfolders(disk, root, "build", folders);
  addSubfolders(disk, joinPath(root, "out"), "", folders);
  addSubfolders(disk, root, "cmake-build-", folders);
  // Where CMake presets put them.
  addSubfolders(disk, joinPath(root, "build"), "", folders);
  addSubfolders(disk, joinPath(root, "out/build"), "", folders);
  return folders;
}

/// `highest` is the last of the folders at and above `root` to be searched.
std::vector<std::string> candidatesUpTo(const FileSystem& disk, const std::string& root,
                                        std::string_view highest) {
  std::vector<std::string> candidates;
  if (root.empty()) return candidates;
  const auto add = [&](std::string_view folder, std::string_view name) {
    std::string path = joinPath(folder, name);
    if (std::ranges::find(candidates, path) == candidates.end()) candidates.push_back(std::move(path));
  };
  const auto addAsClangd = [&](std::string_view folder) {
    add(folder, jsonDatabaseName);
    add(joinPath(folder, "build"), jsonDatabaseName);
    add(folder, flagsDatabaseName);
  };
  if (const auto configured = folderFromClangdConfig(disk, root)) addAsClangd(*configured);
  for (std::string_view folder = root; !folder.empty(); folder = folder == highest ? "" : folderOf(folder)) {
    addAsClangd(folder);
  }
  for (const std::string& folder : usualBuildFolders(disk, root)) add(folder, jsonDatabaseName);
  return candidates;
}

std::optional<std::string> firstFileAmong(const FileSystem& disk, const std::vector<std::string>& paths) {
  for (const std::string& path : paths) {
    if (disk.isFile(path)) return path;
  }
  return std::nullopt;
}

}  // namespace

std::vector<std::string> databaseCandidates(const FileSystem& disk, const std::string& root) {
  return candidatesUpTo(disk, root, rootOf(root));
}

std::optional<std::string> findDatabase(const FileSystem& disk, const std::string& root) {
  return firstFileAmong(disk, databaseCandidates(disk, root));
}

std::optional<std::string> findOwnDatabase(const FileSystem& disk, const std::string& folder) {
  return firstFileAmong(disk, candidatesUpTo(disk, folder, folder));
}

std::vector<std::string> discoveryFolders(const FileSystem& disk, const std::string& root) {
  if (root.empty()) return {};
  std::vector<std::string> folders = usualBuildFolders(disk, root);
  folders.push_back(root);
  folders.push_back(joinPath(root, "out"));
  if (const auto configured = folderFromClangdConfig(disk, root)) folders.push_back(*configured);
  std::erase_if(folders, [&](const std::string& folder) { return !disk.isFolder(folder); });
  return sortedUnique(std::move(folders));
}

std::string databaseAt(const FileSystem& disk, const std::string& fileOrFolder) {
  if (!disk.isFolder(fileOrFolder)) return fileOrFolder;
  for (const std::string_view name : {jsonDatabaseName, flagsDatabaseName, {"build/compile_commands.json"}}) {
    std::string path = joinPath(fileOrFolder, name);
    if (disk.isFile(path)) return path;
  }
  return joinPath(fileOrFolder, jsonDatabaseName);
}

}  // namespace includelens

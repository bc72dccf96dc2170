#include "graph/build/database/bazel.hpp"

#include <algorithm>
#include <utility>

#include "graph/support/paths.hpp"
#include "graph/support/sorted.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

/// Returns an empty string unless the path leads through an execroot.
std::string outputBaseAbove(std::string_view path) {
  const std::size_t at = path.rfind("/execroot/");
  return at == path.npos ? "" : std::string(path.substr(0, at));
}

/// The real paths of the `bazel-out` folders. Commands that run in the workspace reach one through a link.
std::vector<std::string> bazelOutputsOf(const FileSystem& disk, const Database& database) {
  std::vector<std::string> outputs;
  std::string_view directory;
  for (const CompileEntry& entry : database.entries) {
    if (std::exchange(directory, entry.directory) == entry.directory || !isBazelCommand(entry)) continue;
    std::string output = disk.realPath(joinPath(directory, "bazel-out"));
    if (!outputBaseAbove(output).empty()) outputs.push_back(std::move(output));
  }
  return sortedUnique(std::move(outputs));
}

bool isNamedAsVendored(std::string_view path) {
  return std::ranges::any_of(fieldsOf(path, "/"), [](std::string_view part) {
    return isAmong(part, "third_party third-party thirdparty 3rdparty vendor external");
  });
}

}  // namespace

bool isBazelCommand(const CompileEntry& entry) {
  return std::ranges::any_of(entry.arguments,
                             [](const std::string& word) { return word.find("bazel-out/") != word.npos; });
}

std::vector<std::string> bazelOutputBasesOf(const FileSystem& disk, const Database& database) {
  std::vector<std::string> bases;
  for (const std::string& output : bazelOutputsOf(disk, database)) bases.push_back(outputBaseAbove(output));
  return bases;
}

std::string bazelWorkspaceOf(const FileSystem& disk, std::string_view folder) {
  const std::string base = outputBaseAbove(folder);
  if (base.empty()) return {};
  const std::string workspace(withoutBlanks(disk.readTextOrEmpty(joinPath(base, "DO_NOT_BUILD_HERE"), 4096)));
  return isAbsolutePath(workspace) && disk.isFolder(workspace) ? disk.realPath(workspace) : "";
}

Ownership withBazelFolders(Ownership ownership, const FileSystem& disk, const Database& database) {
  const std::vector<std::string> outputs = bazelOutputsOf(disk, database);
  if (outputs.empty()) return ownership;
  for (const std::string& output : outputs) {
    ownership.buildFolders.push_back(output);
    ownership.externalFolders.push_back(joinPath(outputBaseAbove(output), "external"));
    for (const FolderItem& configuration : disk.itemsIn(output))
      ownership.externalFolders.push_back(joinPath(output, configuration.name + "/bin/external"));
  }
  // Bazel passes a target's own `includes` with -isystem, so that flag does not show whose code it is.
  std::erase_if(ownership.systemFolders, [&](const std::string& folder) {
    return isWithinAny(outputs, folder) ||
           (isWithin(ownership.root, folder) && !isNamedAsVendored(folder.substr(ownership.root.size())));
  });
  return ownership;
}

bool runsInExecroot(const CompileEntry& entry) {
  return baseNameOf(folderOf(entry.directory)) == "execroot" && isBazelCommand(entry);
}

}  // namespace includelens

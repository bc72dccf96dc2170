#include "graph/build/database/windows_paths.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "graph/build/database/path_mapping.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/sorted.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

/// A share keeps the two slashes that it starts with.
std::string plainWindowsPath(std::string path) {
  std::ranges::replace(path, '\\', '/');
  return (path.starts_with("//") ? "/" : "") + normalPath(path);
}

bool isMappedBy(const std::vector<PathMapping>& mappings, const std::string& path) {
  std::string mapped = path;
  applyMappings(mappings, mapped);
  return mapped != path;
}

/// The mapping under which the longest end of the build's `directory` is the end of the database's `folder`,
/// or lies in it. Without one, the directory itself is taken for that folder.
PathMapping mappingOfBuild(const FileSystem& disk, std::string_view directory, std::string_view folder,
                           const std::string& root) {
  for (std::size_t slash = directory.find('/', 2); slash != directory.npos;
       slash = directory.find('/', slash + 1)) {
    const std::string_view end = directory.substr(slash + 1);
    if (!root.empty() && joinPath(root, end) == folder)
      return {std::string(directory.substr(0, slash)), root};
    if (disk.isFolder(joinPath(folder, end)))
      return {std::string(directory.substr(0, slash)), std::string(folder)};
  }
  return {std::string(directory), std::string(folder)};
}

}  // namespace

bool UnmappedWindowsEntries::collect(const WrittenEntry& entry) {
  if (!isForeignPath(entry.directory) && !isForeignPath(entry.file)) return false;
  std::string directory = entry.directory;
  std::string file = entry.file;
  applyMappings(mappings_, directory);
  applyMappings(mappings_, file);
  if (isWindowsPath(directory)) directories_.push_back(plainWindowsPath(directory));
  if (isWindowsPath(file)) {
    sources_.push_back(plainWindowsPath(file));
  } else if (!isWindowsPath(directory)) {
    return false;
  } else if (!isAbsolutePath(file)) {
    sources_.push_back(plainWindowsPath(joinPath(directory, file)));
  }
  ++count_;
  return true;
}

std::optional<Problem> UnmappedWindowsEntries::problem(const FileSystem& disk, const std::string& database,
                                                       const std::string& root) const {
  if (count_ == 0) return std::nullopt;
  const std::string folder(folderOf(disk.realPath(database)));
  const std::string start = fmt::format("{} left out for having Windows paths, such as {}; pass",
                                        count_ == 1 ? "1 entry is" : fmt::format("{} entries are", count_),
                                        sources_.empty() ? directories_.front() : sources_.front());
  std::vector<PathMapping> found;
  for (const std::string& home : {root, folder, std::string(folderOf(folder))}) {
    if (home.empty() || !found.empty()) continue;
    if (const auto former = formerFolderOf(disk, sources_, home)) found.push_back({*former, home});
  }
  if (found.empty() && !sources_.empty())
    return Problem{database, 0, start + " --path-map FROM=TO to say where that is here"};
  // A build may lie apart from its sources. Sorting puts its top folder first.
  for (const std::string& directory : sortedUnique(directories_)) {
    if (!isMappedBy(found, directory)) found.push_back(mappingOfBuild(disk, directory, folder, root));
  }
  constexpr std::size_t maxSuggested = 4;
  std::string options;
  for (const PathMapping& mapping : firstOf(found, maxSuggested))
    options += fmt::format(" --path-map '{}={}'", mapping.from, mapping.to);
  return Problem{database, 0, start + options};
}

void useForwardSlashes(CompileEntry& entry) {
  std::ranges::replace(entry.file, '\\', '/');
  std::ranges::replace(entry.output, '\\', '/');
  bool isMacro = false;
  for (std::string& argument : std::span(entry.arguments).subspan(1)) {
    if (!isMacro && !argument.starts_with("-D") && !argument.starts_with("/D"))
      std::ranges::replace(argument, '\\', '/');
    isMacro = isAmong(argument, "-D /D");
  }
}

}  // namespace includelens

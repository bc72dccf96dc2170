#include "graph/build/database/path_mapping.hpp"

#include <algorithm>
#include <cctype>
#include <map>

#include <fmt/format.h>

#include "graph/build/database/build_folder.hpp"
#include "graph/build/database/load_database.hpp"
#include "graph/support/input_error.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

bool isPathSlash(int c) { return c == '/' || c == '\\'; }

bool startsWithFolder(std::string_view text, std::string_view folder) {
  // Windows tools disagree on case, even within one entry.
  const auto same = [anyCase = isWindowsPath(text)](unsigned char a, unsigned char b) {
    return a == b || (isPathSlash(a) && isPathSlash(b)) || (anyCase && std::tolower(a) == std::tolower(b));
  };
  if (text.size() < folder.size() || !std::equal(folder.begin(), folder.end(), text.begin(), same))
    return false;
  return text.size() == folder.size() ||
         std::string_view("/\\,:=\"").find(text[folder.size()]) != std::string_view::npos;
}

/// Whether a path can follow `before`: nothing, a flag's name, or a separator within its value.
bool pathCanFollow(std::string_view before) {
  if (before.empty() || std::string_view(",=:\"").find(before.back()) != std::string_view::npos) return true;
  return isAmong(before.substr(before.rfind(',') + 1),
                 "@ -I -F -o -isystem -iquote -idirafter -include -imacros -isysroot -iprefix -iframework "
                 "/I /FI -FI /Fo -Fo /external:I -external:I /imsvc -imsvc");
}

bool areAllMissing(const FileSystem& disk, const std::vector<std::string>& files) {
  return std::ranges::none_of(files, [&](const std::string& file) { return disk.isFile(file); });
}

constexpr std::size_t maxSampledSources = 16;

std::vector<std::string> sampleOfSources(const Database& database) {
  const std::size_t count = std::min(maxSampledSources, database.entries.size());
  std::vector<std::string> files;
  for (std::size_t index = 0; index < count; ++index) {
    files.push_back(normalPath(database.entries[index * database.entries.size() / count].file));
  }
  return files;
}

/// Nothing outside the root is ranked, so without this the user would see empty tables and no reason.
std::optional<Problem> detectSourcesOutside(const FileSystem& disk, const Database& database,
                                            const std::string& root) {
  if (root.empty()) return std::nullopt;
  const bool isBuildFolder = isConfiguredBuildFolder(disk, root);
  std::string example;
  for (const CompileEntry& entry : database.entries) {
    const std::string source = disk.realPath(entry.file);
    if (isWithin(root, source)) {
      if (!isBuildFolder) return std::nullopt;
    } else if (example.empty()) {
      example = source;
    }
  }
  // A unity build names only the sources that it generates.
  const std::string top = cmakeSourceFolderOf(disk, std::string(folderOf(disk.realPath(database.path))));
  if (example.empty() && isBuildFolder) example = top;
  if (example.empty() || isWithin(root, top)) return std::nullopt;
  return Problem{
      database.path, 0,
      fmt::format("its sources, such as {}, lie outside the root {}, so they are not ranked, checked "
                  "or edited; open the project's folder, or name it with --root",
                  example, root)};
}

}  // namespace

std::vector<std::string> commonStartsOf(const std::vector<std::string>& files,
                                        const std::function<bool(const std::string& rest)>& isKnown) {
  const std::size_t count = std::min(maxSampledSources, files.size());
  std::map<std::string, std::size_t> votes;
  for (std::size_t index = 0; index < count; ++index) {
    const std::string& file = files[index * files.size() / count];
    for (std::size_t slash = file.find('/', 2); slash != std::string::npos;
         slash = file.find('/', slash + 1)) {
      if (!isKnown(file.substr(slash))) continue;
      ++votes[file.substr(0, slash)];
      break;
    }
  }
  std::vector<std::string> folders;
  for (const auto& [folder, found] : votes) {
    if (found * 2 >= count) folders.push_back(folder);
  }
  return folders;
}

std::optional<std::string> formerFolderOf(const FileSystem& disk, const std::vector<std::string>& files,
                                          const std::string& home) {
  for (const std::string& folder :
       commonStartsOf(files, [&](const std::string& rest) { return disk.isFile(home + rest); })) {
    if (!isAbsolutePath(folder) || disk.realPath(folder) != disk.realPath(home)) return folder;
  }
  return std::nullopt;
}

void applyMappings(std::span<const PathMapping> mappings, std::string& text) {
  if (mappings.empty()) return;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const PathMapping* best = nullptr;
    for (const PathMapping& mapping : mappings) {
      if (mapping.from.size() > (best != nullptr ? best->from.size() : 0) &&
          startsWithFolder(std::string_view(text).substr(at), mapping.from)) {
        best = &mapping;
      }
    }
    if (best == nullptr || !pathCanFollow(std::string_view(text).substr(0, at))) continue;
    const bool isFromWindows = isWindowsPath(std::string_view(text).substr(at));
    text.replace(at, best->from.size(), best->to);
    at += best->to.size();
    if (isFromWindows) std::replace(text.begin() + static_cast<long>(at), text.end(), '\\', '/');
  }
}

std::optional<Problem> detectMovedDatabase(const FileSystem& disk, const Database& database,
                                           const std::string& root) {
  const std::vector<std::string> files = sampleOfSources(database);
  const auto isHere = [&](const std::string& file) {
    return disk.isFile(file) && (root.empty() || isWithin(root, disk.realPath(file)));
  };
  if (files.empty() || std::ranges::any_of(files, isHere)) return detectSourcesOutside(disk, database, root);

  const bool allMissing = areAllMissing(disk, files);
  std::vector<std::string> homes;
  // A copied project brings its database along, which still names the original.
  if (!root.empty() && (allMissing || isWithin(root, disk.realPath(database.path)))) homes.push_back(root);
  if (allMissing) {
    homes.emplace_back(folderOf(database.path));
    homes.emplace_back(folderOf(folderOf(database.path)));
  }
  for (const std::string& home : homes) {
    if (const auto former = formerFolderOf(disk, files, home)) {
      return Problem{
          database.path, 0,
          fmt::format("this database was made in {0}, but the files are in {1}; regenerate it here, "
                      "or pass --path-map '{0}={1}'",
                      *former, home)};
    }
  }
  if (!allMissing) return detectSourcesOutside(disk, database, root);
  return Problem{database.path, 0,
                 fmt::format("its sources, such as {}, do not exist; if it was made in another folder or "
                             "container, regenerate it here, or pass --path-map FROM=TO",
                             files.front())};
}

bool affectsMoveCheck(const FileSystem& disk, const Database& database, const std::string& path) {
  const std::vector<std::string> files = sampleOfSources(database);
  if (std::ranges::none_of(files, [&](const std::string& file) { return isWithin(path, file); }))
    return false;
  const bool reported = !database.problems.empty() && database.problems.back().line == 0;
  return reported || areAllMissing(disk, files);
}

PathMapping parsePathMapping(std::string_view text, const std::string& base) {
  const std::size_t equals = text.find('=');
  std::string_view from = text.substr(0, equals);
  while (!from.empty() && isPathSlash(from.back())) from.remove_suffix(1);
  if (equals == std::string_view::npos || !(isAbsolutePath(from) || isWindowsPath(std::string(from) + '/'))) {
    throw InputError(fmt::format(
        "the path mapping '{}' is not FROM=TO, where FROM is an absolute folder as the database spells it",
        text));
  }
  return {std::string(from), normalPath(joinPath(base, text.substr(equals + 1)))};
}

}  // namespace includelens

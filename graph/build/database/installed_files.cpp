#include "graph/build/database/installed_files.hpp"

#include <set>

#include <nlohmann/json.hpp>

#include "graph/model/file_kinds.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/sorted.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

constexpr std::uint64_t maxScriptBytes = 64 << 20;

/// CMake writes `file(INSTALL DESTINATION "…" TYPE FILE FILES "a.h" "b.h")`, and includes a script for each
/// subfolder. Quoted words follow other keywords too, such as `REGEX`.
void addFromCmake(const FileSystem& disk, const std::string& buildFolder, std::vector<std::string>& paths) {
  std::set<std::string> seen;
  for (std::vector pending{joinPath(buildFolder, "cmake_install.cmake")}; !pending.empty();) {
    const std::string script = std::move(pending.back());
    pending.pop_back();
    if (!seen.insert(script).second) continue;
    const std::string text = disk.readTextOrEmpty(script, maxScriptBytes);
    std::string_view keyword;
    for (std::size_t at = 0, open = 0; (open = text.find('"', at)) != text.npos;) {
      std::size_t close = open + 1;
      while (close < text.size() && text[close] != '"') close += text[close] == '\\' ? 2 : 1;
      const std::vector<std::string_view> words =
          fieldsOf(std::string_view(text).substr(at, open - at), " \t\r\n(");
      if (!words.empty()) keyword = words.back();
      const std::string value = text.substr(open + 1, close - open - 1);
      if (keyword == "FILES") paths.push_back(value);
      if (keyword == "include" && value.ends_with("/cmake_install.cmake")) pending.push_back(value);
      at = std::min(close + 1, text.size());
    }
  }
}

/// Meson maps each source to its destination.
void addFromMeson(const FileSystem& disk, const std::string& buildFolder, std::vector<std::string>& paths) {
  const auto installed = nlohmann::json::parse(
      disk.readTextOrEmpty(joinPath(buildFolder, "meson-info/intro-installed.json"), maxScriptBytes), nullptr,
      false);
  if (!installed.is_object()) return;
  for (const auto& item : installed.items()) paths.push_back(item.key());
}

/// Automake installs the files of each variable that is named like `include_HEADERS`.
void addFromAutomake(const FileSystem& disk, const std::string& folder, std::vector<std::string>& paths,
                     std::set<std::string>& seen) {
  if (!seen.insert(disk.realPath(folder)).second) return;
  const std::string text = disk.readTextOrEmpty(joinPath(folder, "Makefile.am"), maxScriptBytes);
  std::string_view variable;
  for (const std::string_view line : splitLines(text)) {
    for (const std::string_view word : fieldsOf(line, " \t\r\n\\=")) {
      if (variable.empty()) {
        variable = word.substr(0, word.find('+'));
      } else if (variable.ends_with("_HEADERS") && variable.find("noinst_") == variable.npos) {
        paths.push_back(joinPath(folder, word));
      } else if (variable == "SUBDIRS" && disk.isFolder(joinPath(folder, word))) {
        addFromAutomake(disk, joinPath(folder, word), paths, seen);
      }
    }
    if (!line.ends_with("\\\n") && !line.ends_with("\\\r\n")) variable = {};
  }
}

}  // namespace

std::vector<std::string> installedPathsOf(const FileSystem& disk, const Database& database,
                                          const std::string& root) {
  std::vector<std::string> paths;
  // The database may be a copy, or a link from the root, so its entries lead to the build folder too.
  std::set<std::string> folders;
  for (const std::string& folder : database.folders()) folders.insert(folder);
  for (const CompileEntry& entry : database.entries) folders.insert(entry.directory);
  for (const std::string& folder : folders) {
    addFromCmake(disk, folder, paths);
    addFromMeson(disk, folder, paths);
  }
  std::set<std::string> seen;
  addFromAutomake(disk, root, paths, seen);
  std::erase_if(paths, [&](const std::string& path) {
    return !isAbsolutePath(path) || !(looksLikeCode(path) || hasHeaderName(path) || disk.isFolder(path));
  });
  sortUnique(paths);
  for (std::string& path : paths) path = disk.realPath(path);
  return paths;
}

}  // namespace includelens

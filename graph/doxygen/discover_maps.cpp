#include <algorithm>
#include <map>

#include "graph/doxygen/load_maps.hpp"
#include "graph/doxygen/page_names.hpp"
#include "graph/doxygen/readers.hpp"
#include "graph/support/input_error.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/words.hpp"

namespace includelens::doxygen {
namespace {

using DoxyfileSettings = std::map<std::string, std::string, std::less<>>;

std::string_view trimmed(std::string_view text, std::string_view blanks) {
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

DoxyfileSettings readDoxyfile(const FileSystem& disk, const std::string& path) {
  constexpr std::uint64_t maxDoxyfileBytes = 4 << 20;
  // An unreadable Doxyfile is no error: the user did not name it, and the usual folders are still tried.
  const std::string text = disk.readTextOrEmpty(path, maxDoxyfileBytes);
  DoxyfileSettings settings;
  for (const std::string_view line : fieldsOf(text, "\r\n")) {
    if (const std::size_t equals = line.find('='); equals != line.npos) {
      settings[std::string(trimmed(line.substr(0, equals), " \t"))] =
          trimmed(line.substr(equals + 1), " \t\"");
    }
  }
  return settings;
}

bool isDoxyfileName(std::string_view name) {
  return pageNameOf(name) == "Doxyfile" || isAmong(name, "doxyfile doxygen.cfg doxygen.conf") ||
         isAmong(extensionOf(name), ".doxyfile .doxy");
}

bool isDoxygenOutput(const FileSystem& disk, const std::string& folder) {
  return std::ranges::any_of(disk.itemsIn(folder), [](const FolderItem& item) {
    return item.name == "doxygen.css" || item.name == "compound.xsd" ||
           pageNameOf(item.name).ends_with("__incl");
  });
}

/// XML is preferred, since its graphs are never truncated.
std::optional<std::string> outputOfDoxyfile(const FileSystem& disk, const std::string& doxyfile,
                                            const std::string& root) {
  DoxyfileSettings settings = readDoxyfile(disk, doxyfile);
  std::vector<std::string> formats;
  if (settings["GENERATE_XML"] == "YES")
    formats.push_back(settings["XML_OUTPUT"].empty() ? "xml" : settings["XML_OUTPUT"]);
  formats.push_back(settings["HTML_OUTPUT"].empty() ? "html" : settings["HTML_OUTPUT"]);
  // Its paths start from wherever Doxygen was run.
  for (const std::string_view start : {folderOf(doxyfile), std::string_view(root)}) {
    for (const std::string& format : formats) {
      const std::string folder = joinPath(joinPath(start, settings["OUTPUT_DIRECTORY"]), format);
      if (isDoxygenOutput(disk, folder)) return disk.realPath(folder);
    }
  }
  return std::nullopt;
}

/// The root, and the folders for documentation and builds up to three levels below it.
void addUsualFolders(const FileSystem& disk, const std::string& folder, int depth,
                     std::vector<std::string>& folders) {
  constexpr int maxDepth = 3;
  folders.push_back(folder);
  if (depth == maxDepth) return;
  for (const FolderItem& item : disk.itemsIn(folder)) {
    const std::string_view name = item.name;
    const bool isUsual = name.starts_with("doc") || name.starts_with("Doc") || name.starts_with("dox") ||
                         name.starts_with("Dox") || name == "api" || name == "maps" ||
                         (depth == 0 && (name.starts_with("build") || name == "out"));
    if (isUsual && item.kind == FileKind::folder)
      addUsualFolders(disk, joinPath(folder, name), depth + 1, folders);
  }
}

bool holdsDrawings(const FileSystem& disk, const std::string& path) {
  constexpr std::uint64_t maxSniffedBytes = 4 << 20;
  try {
    return !readDrawings(path, disk.readText(path, maxSniffedBytes)).empty();
  } catch (const InputError&) {
    return false;  // The user did not name it, and a linker writes `.map` files too.
  }
}

/// A project may keep a `doxygen.css` of its own, so the root counts only if it has a graph.
std::vector<std::string> mapsInRoot(const FileSystem& disk, const std::string& root) {
  constexpr std::size_t maxSniffedFiles = 200;
  std::vector<std::string> pasted;
  std::size_t sniffed = 0;
  for (const FolderItem& item : disk.itemsIn(root)) {
    if (pageNameOf(item.name).ends_with("__incl")) return {root};
    const std::string_view extension = extensionOf(item.name);
    const bool isFilePage = isAmong(extension, ".html .xhtml .xml") && item.name.find("_8") != item.name.npos;
    if (!(isFilePage || isAmong(extension, ".txt .map")) || ++sniffed > maxSniffedFiles) continue;
    std::string path = joinPath(root, item.name);
    if (!holdsDrawings(disk, path)) continue;
    if (extension != ".txt") return {root};
    pasted.push_back(std::move(path));
  }
  return pasted;
}

}  // namespace

std::vector<std::string> discoverMaps(const FileSystem& disk, const std::string& root) {
  std::vector<std::string> places;
  addUsualFolders(disk, root, 0, places);
  std::vector<std::string> found;
  for (const std::string& place : places) {
    for (const FolderItem& item : disk.itemsIn(place)) {
      if (!isDoxyfileName(item.name)) continue;
      auto output = outputOfDoxyfile(disk, joinPath(place, item.name), root);
      if (output && std::ranges::count(found, *output) == 0) found.push_back(std::move(*output));
    }
  }
  if (!found.empty()) return found;
  for (const std::string& place : places) {
    for (const std::string& folder : {joinPath(place, "html"), joinPath(place, "xml"), place}) {
      if (folder == root || !isDoxygenOutput(disk, folder)) continue;
      found.push_back(disk.realPath(folder));
      break;
    }
  }
  return found.empty() ? mapsInRoot(disk, root) : found;
}

}  // namespace includelens::doxygen

// Tells a file's format from its content, and include graphs from Doxygen's other graphs.
#include <algorithm>

#include "graph/doxygen/page_names.hpp"
#include "graph/doxygen/readers.hpp"
#include "graph/model/file_kinds.hpp"
#include "graph/support/input_error.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/words.hpp"

namespace includelens::doxygen {
namespace {

bool containsText(std::string_view text, std::string_view part) { return text.find(part) != text.npos; }

std::vector<Drawing> readByContent(std::string_view path, std::string_view text) {
  constexpr std::size_t sniffedBytes = 2048;
  const std::string_view head = text.substr(0, sniffedBytes);
  if (containsText(head, "<html") || containsText(head, "<!DOCTYPE html"))
    return readPage(pageNameOf(path), text);
  if (containsText(head, "<doxygen ") || containsText(head, "<doxygen>")) {
    // Other compounds are most of the output, and can be skipped unparsed.
    const bool isOtherCompound = containsText(text, "<compounddef ") && !containsText(text, "kind=\"file\"");
    return isOtherCompound ? std::vector<Drawing>() : readXml(text);
  }
  if (containsText(head, "<svg"))
    return containsText(text, "<title>Node") ? readSvg(text) : std::vector<Drawing>();
  if (containsText(head, "digraph") && !containsText(head, "<map ")) return readDot(text);
  // A custom header can make a page start with anything.
  if (containsText(text, "<div class=\"contents\">")) return readPage(pageNameOf(path), text);
  return readImageMaps(text);
}

/// Whether a graph's title is a path, and not a class or a function.
bool looksLikePath(std::string_view title) {
  return title.find_first_of("./") != title.npos && !containsText(title, "<") && !containsText(title, "::");
}

/// Doxygen can lose bytes from a name that is not ASCII, so such a name is taken on trust.
bool pageFitsPath(std::string_view page, std::string_view path) {
  const std::string suffix = pathSuffixOfPage(page);
  const bool isAscii = std::ranges::all_of(path, [](unsigned char byte) { return byte < 0x80; });
  return suffix.empty() || path.empty() || !isAscii || baseNameOf(suffix) == baseNameOf(path);
}

/// A map copied out of a page is named by its root's mangled path, then `dep` if it shows includers.
void readMangledTitle(Drawing& drawing) {
  if (!containsText(drawing.rootPath, "_8") || looksLikePath(drawing.rootPath)) return;
  std::string path = unmangle(drawing.rootPath).value_or("");
  if (path.ends_with("dep")) {
    path.resize(path.size() - 3);
    drawing.direction = Direction::includers;
  }
  // Versions from 1.8.19 put an `a` in front, so such a first folder is in doubt and is left out.
  if (path.starts_with('a')) path.erase(0, containsText(path, "/") ? path.find('/') + 1 : 1);
  if (!drawing.rootPath.ends_with("graph")) drawing.rootPath = std::move(path);
}

/// Gives a graph that fills a file its direction and its root's page. False if it is no include graph.
bool identifyGraph(Drawing& drawing, std::string_view fileName) {
  if (drawing.name.empty()) drawing.name = fileName;
  if (drawing.rootPath == "G") drawing.rootPath.clear();  // What old versions call every graph.
  if (isOtherGraphName(drawing.name)) return false;
  if (drawing.format == Format::imageMap && !promisesDrawing(drawing.name)) readMangledTitle(drawing);
  if (auto name = parseGraphName(drawing.name, drawing.rootPath)) {
    drawing.direction = name->direction;
    if (pageFitsPath(name->page, drawing.rootPath)) drawing.boxes.front().link.page = std::move(name->page);
    drawing.standsAlone |= drawing.boxes.front().link.page.empty();
    return true;
  }
  if (isHashedName(drawing.name) || !looksLikePath(drawing.rootPath)) return false;
  if (drawing.name.ends_with("_org")) drawing.name.resize(drawing.name.size() - 4);
  if (!shortNameNumber(drawing.name)) {
    drawing.standsAlone = true;
    drawing.direction = drawing.direction.value_or(Direction::includes);
  }
  return true;
}

}  // namespace

bool mayHoldDrawings(std::string_view path) {
  if (baseNameOf(path).starts_with('.') || path.ends_with('~') || path.ends_with(".js.map") ||
      path.ends_with(".css.map") || looksLikeCode(path)) {
    return false;
  }
  if (isAmong(extensionOf(path), ".md5 .png .gif .jpg .pdf .eps .js .css .tex .sty .ttf .xsd .xslt .tmp"))
    return false;
  return !pageNameOf(path).ends_with("_source") && !isOtherGraphName(pageNameOf(path));
}

bool promisesDrawing(std::string_view path) {
  return extensionOf(path) == ".map" || pageNameOf(path).ends_with("__incl");
}

std::vector<Drawing> readDrawings(std::string_view path, std::string_view text) {
  std::vector<Drawing> drawings = readByContent(path, text);
  if (drawings.empty() && promisesDrawing(path))
    throw InputError("holds no graph in any of Doxygen's formats");
  std::vector<Drawing> kept;
  for (Drawing& drawing : drawings) {
    const bool isIdentified = drawing.format == Format::page || drawing.format == Format::xml;
    if (!isIdentified && !identifyGraph(drawing, pageNameOf(path))) continue;
    Link& root = drawing.boxes.front().link;
    if (drawing.format == Format::page && !pageFitsPath(root.page, drawing.rootPath)) {
      root.page.clear();  // The page was saved under another name.
      drawing.standsAlone = true;
    }
    std::ranges::replace(drawing.rootPath, '\\', '/');
    drawing.source = path;
    kept.push_back(std::move(drawing));
  }
  return kept;
}

}  // namespace includelens::doxygen

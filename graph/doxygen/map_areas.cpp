#include "graph/doxygen/map_areas.hpp"

#include <vector>

#include "graph/doxygen/drawing_builder.hpp"
#include "graph/doxygen/page_names.hpp"
#include "graph/doxygen/readers.hpp"
#include "graph/model/file_kinds.hpp"
#include "graph/support/input_error.hpp"
#include "graph/support/words.hpp"

namespace includelens::doxygen {
namespace {

std::size_t startOfLineAt(std::string_view text, std::size_t offset) {
  return offset == 0 ? 0 : text.rfind('\n', offset - 1) + 1;
}

std::optional<Tag> areaNear(std::string_view text, std::size_t offset) {
  const std::string_view upToLineEnd = text.substr(0, text.find('\n', offset));
  const std::optional<Tag> first = findTag(upToLineEnd, "area", startOfLineAt(text, offset));
  for (auto area = first; area && area->begin <= offset; area = findTag(upToLineEnd, "area", area->end)) {
    if (offset < area->end) return area;
  }
  return first;
}

/// The root is the first box, and has no link, since it is the page that shows the map.
std::string fileOfBox(const Tag& box, std::string_view map, const Drawing& drawing) {
  const std::string href = attributeOf(box, "href");
  if (!href.empty()) return pathSuffixOfPage(parseLink(href).page);
  const bool isFirst = findTag(map, "area").value_or(Tag()).attributes.data() == box.attributes.data();
  return isFirst && numberAfter("node", attributeOf(box, "id")) <= 1 ? drawing.rootPath : "";
}

std::string fileOfNode(std::string_view id, std::string_view map, const Drawing& drawing) {
  for (auto box = findTag(map, "area"); box; box = findTag(map, "area", box->end)) {
    if (attributeOf(*box, "id") == id) return fileOfBox(*box, map, drawing);
  }
  return {};
}

}  // namespace

bool holdsImageMap(std::string_view path, std::string_view text) {
  return !looksLikeCode(path) && text.find("<area ") != std::string_view::npos;
}

std::optional<MapArea> mapAreaAt(std::string_view path, std::string_view text, std::size_t offset) {
  const std::optional<Tag> tag = areaNear(text, offset);
  const std::size_t begin = tag ? text.rfind("<map ", tag->begin) : text.npos;
  const std::size_t end = text.find("</map>", begin);
  if (!tag || end == text.npos || end < tag->begin) return std::nullopt;
  // The text between two maps may name the second.
  const std::size_t earlierEnd = text.rfind("</map>", begin);
  const bool isPage = text.find("<html") < begin;
  const std::size_t start = isPage ? begin : earlierEnd == text.npos ? 0 : earlierEnd;
  std::vector<Drawing> drawings;
  try {
    drawings = readDrawings(path, text.substr(start, text.find('>', end) + 1 - start));
  } catch (const InputError&) {
    return std::nullopt;  // Loading the map reports the damage.
  }
  if (drawings.empty()) return std::nullopt;

  const Drawing& drawing = drawings.front();
  const std::string_view map = text.substr(begin, end - begin);
  MapArea area{tag->begin, tag->end, drawing.rootPath, drawing.direction == Direction::includers};
  const std::string id = attributeOf(*tag, "id");
  // An arrow's id is like `edge3_Node000002_Node000004`, and leads away from the root.
  if (const std::vector<std::string_view> parts = fieldsOf(id, "_"); parts.size() == 3 && drawing.direction) {
    area.includer = fileOfNode(parts[area.showsIncluders ? 2 : 1], map, drawing);
    area.file = fileOfNode(parts[area.showsIncluders ? 1 : 2], map, drawing);
  } else if (attributeOf(*tag, "shape") == "poly") {
    return std::nullopt;
  } else {
    area.file = fileOfBox(*tag, map, drawing);
  }
  return area;
}

}  // namespace includelens::doxygen

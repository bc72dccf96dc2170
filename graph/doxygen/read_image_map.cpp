#include <algorithm>
#include <charconv>

#include "graph/doxygen/drawing_builder.hpp"
#include "graph/doxygen/page_names.hpp"
#include "graph/doxygen/readers.hpp"
#include "graph/support/input_error.hpp"

namespace includelens::doxygen {
namespace {

struct Area {
  std::string_view shape, id, href, coords;
};

Area areaOf(const Tag& tag) {
  Area area;
  std::string_view rest = tag.attributes;
  while (const auto attribute = takeAttribute(rest)) {
    if (attribute->name == "shape") area.shape = attribute->value;
    if (attribute->name == "id") area.id = attribute->value;
    if (attribute->name == "href") area.href = attribute->value;
    if (attribute->name == "coords") area.coords = attribute->value;
  }
  return area;
}

/// Leaves the box without a place unless `coords` is `left,top,right,bottom`.
void placeBox(Box& box, std::string_view coords) {
  constexpr std::int32_t farthest = 1 << 28;
  std::int32_t values[4] = {};
  for (std::int32_t& value : values) {
    while (coords.starts_with(',') || coords.starts_with(' ')) coords.remove_prefix(1);
    const auto [end, error] = std::from_chars(coords.data(), coords.data() + coords.size(), value);
    if (error != std::errc() || value > farthest || value < -farthest) return;
    coords.remove_prefix(end - coords.data());
  }
  box.top = values[1];
  box.bottom = values[3];
}

Box boxOfArea(const Area& area) {
  Box box;
  if (!area.href.empty()) box.link = parseLink(unescapeEntities(area.href));
  box.number = std::max(numberAfter("node", area.id), numberAfter("Node", area.id));
  placeBox(box, area.coords);
  return box;
}

/// `id` is like `edge3_Node000002_Node000004`.
void addEdgeOfArea(DrawingBuilder& builder, std::string_view id) {
  const std::size_t first = id.find('_');
  const std::size_t second = id.rfind('_');
  if (first == second) return;
  builder.addEdge(numberAfter("Node", id.substr(first + 1, second - first - 1)),
                  numberAfter("Node", id.substr(second + 1)));
}

/// The stem of the last word in `text` that is the name of a map's file.
std::string_view mapNameIn(std::string_view text) {
  const std::size_t extension = text.rfind(".map");
  if (extension == text.npos) return {};
  const std::size_t begin = text.find_last_of(" \t\r\n/\\|`*\"'[(", extension) + 1;
  return text.substr(begin, extension - begin);
}

}  // namespace

Drawing readMapElement(std::string_view text, const Tag& tag, std::size_t& end) {
  constexpr std::string_view closing = "</map>";
  const std::size_t close = text.find(closing, tag.end);
  const std::string_view body = text.substr(tag.end, close - tag.end);
  if (close == text.npos || body.find("<map ") != body.npos) {
    throw InputError("is cut short: a <map> has no </map>");
  }
  end = close + closing.size();

  DrawingBuilder builder(Format::imageMap);
  bool numbersWholeGraph = false;
  for (auto next = findTag(body, "area"); next; next = findTag(body, "area", next->end)) {
    const Area area = areaOf(*next);
    if (area.id.starts_with("edge")) {
      addEdgeOfArea(builder, area.id);
    } else if (area.shape != "poly" || !area.id.empty()) {
      Box box = boxOfArea(area);
      // Up to Doxygen 1.8.14 the root has no area.
      if (!builder.hasBoxes() && (box.number > 1 || !box.link.page.empty())) builder.addBox({.number = 1});
      builder.addBox(std::move(box));
      numbersWholeGraph |= area.id.starts_with("Node");
    }
  }
  if (!builder.hasBoxes()) builder.addBox({.number = 1});
  Drawing drawing = std::move(builder).finish();
  // Such numbers were given before the graph was truncated, so they prove nothing about what was drawn.
  if (numbersWholeGraph) {
    for (Box& box : drawing.boxes) box.number = 0;
  }
  return drawing;
}

std::vector<Drawing> readImageMaps(std::string_view text) {
  std::vector<Drawing> drawings;
  std::size_t end = 0;
  while (const auto tag = findTag(text, "map", end)) {
    const std::string_view above = text.substr(end, tag->begin - end);
    std::string rootPath = attributeOf(*tag, "id");
    if (rootPath.empty()) rootPath = attributeOf(*tag, "name");
    if (rootPath.empty()) {  // Such as `#include <map>`.
      end = tag->end;
      continue;
    }
    Drawing drawing = readMapElement(text, *tag, end);
    drawing.rootPath = std::move(rootPath);
    drawing.name = mapNameIn(above);
    drawing.standsAlone = !drawings.empty() || above.find_first_not_of(" \t\r\n") != above.npos;
    drawings.push_back(std::move(drawing));
  }
  return drawings;
}

}  // namespace includelens::doxygen

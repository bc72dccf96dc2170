
#include "graph/doxygen/drawing_builder.hpp"
#include "graph/doxygen/page_names.hpp"
#include "graph/doxygen/readers.hpp"
#include "graph/support/input_error.hpp"

namespace includelens::doxygen {
namespace {

std::string titleOfPage(std::string_view text) {
  constexpr std::size_t maxTitleLength = 8192;
  const auto tag = findTag(text, "title");
  if (!tag) return {};
  const std::string_view rest = text.substr(tag->end, maxTitleLength);
  return unescapeEntities(rest.substr(0, rest.find('<')));
}

/// Reads `Project: PATH File Reference`.
std::string pathInEnglishTitle(std::string_view title) {
  constexpr std::string_view ending = " File Reference";
  if (!title.ends_with(ending)) return {};
  title.remove_suffix(ending.size());
  const std::size_t colon = title.rfind(": ");
  return std::string(colon == title.npos ? title : title.substr(colon + 2));
}

/// A map's name is the root's mangled path, in later versions after an `a`. The title tells which, in any
/// language; and it has no such words when the map is of some other kind.
std::string pathInMapName(std::string_view name, std::string_view title) {
  for (const std::size_t skipped : {0, 1}) {
    if (skipped == 1 && !name.starts_with('a')) break;
    const auto path = unmangle(name.substr(skipped));
    if (path && !path->empty() && title.find(*path) != title.npos) return *path;
  }
  return {};
}

/// The name of the image that a map belongs to, which comes just before it.
std::string imageNameBefore(std::string_view text) {
  const auto image = findTag(text, "img", text.rfind("<img"));
  return image ? std::string(pageNameOf(attributeOf(*image, "src"))) : std::string();
}

void readGraphsOfPage(std::string_view text, std::string_view title, std::vector<Drawing>& drawings) {
  std::size_t end = 0;
  while (const auto tag = findTag(text, "map", end)) {
    const std::string image = imageNameBefore(text.substr(end, tag->begin - end));
    end = tag->end;
    const auto graphName = parseGraphName(image, "");
    if (!graphName && !shortNameNumber(image) && !isHashedName(image)) continue;

    std::string name = attributeOf(*tag, "name");
    const bool ofIncluders = graphName ? graphName->direction == Direction::includers : name.ends_with("dep");
    if (ofIncluders && name.ends_with("dep")) name.resize(name.size() - 3);
    std::string rootPath = pathInMapName(name, title);
    if (!graphName && rootPath.empty()) continue;

    Drawing& drawing = drawings.emplace_back(readMapElement(text, *tag, end));
    drawing.rootPath = std::move(rootPath);
    drawing.direction = ofIncluders ? Direction::includers : Direction::includes;
  }
}

/// The `#include` lines at the top of a file's page. A class's page has one too, but within a paragraph.
std::optional<Drawing> readIncludeList(std::string_view text) {
  const std::size_t begin = text.find("<div class=\"textblock\"><code>#i");
  if (begin == text.npos) return std::nullopt;
  const std::size_t close = text.find("</div>", begin);
  if (close == text.npos) throw InputError("is cut short within its list of includes");
  const std::string_view block = text.substr(begin, close - begin);
  DrawingBuilder builder(Format::page);
  builder.addBox({.number = 1, .showsAllEdges = true});
  std::uint32_t number = 1;
  for (std::size_t end = 0; const auto code = findTag(block, "code", end);) {
    end = block.find("</code>", code->end);
    const std::string_view markup = block.substr(code->end, end - code->end);
    const std::string line = visibleText(markup);
    const std::size_t open = line.find_first_of("\"<");
    if (open == line.npos || open + 2 >= line.size()) continue;
    Box box{.label = line.substr(open + 1, line.size() - open - 2), .number = ++number};
    if (const auto anchor = findTag(markup, "a")) box.link = parseLink(attributeOf(*anchor, "href"));
    builder.addBox(std::move(box));
    builder.addEdge(1, number);
  }
  Drawing list = std::move(builder).finish();
  list.isList = true;
  list.direction = Direction::includes;
  return list;
}

}  // namespace

std::vector<Drawing> readPage(std::string_view page, std::string_view text) {
  const std::string title = titleOfPage(text);
  std::vector<Drawing> drawings;
  readGraphsOfPage(text, title, drawings);
  std::string rootPath = pathInEnglishTitle(title);
  if (rootPath.empty() && !drawings.empty()) rootPath = drawings.front().rootPath;
  if (auto list = readIncludeList(text)) drawings.push_back(std::move(*list));
  for (Drawing& drawing : drawings) {
    drawing.format = Format::page;
    drawing.rootPath = rootPath;
    drawing.boxes.front().link.page = page;
  }
  return drawings;
}

}  // namespace includelens::doxygen

// The two outputs that are well-formed XML: SVG images, and the XML output proper.
#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <pugixml.hpp>

#include "graph/doxygen/drawing_builder.hpp"
#include "graph/doxygen/page_names.hpp"
#include "graph/doxygen/readers.hpp"
#include "graph/support/input_error.hpp"
#include "graph/support/words.hpp"

namespace includelens::doxygen {
namespace {

constexpr int maxXmlDepth = 256;

struct NestingCheck : pugi::xml_tree_walker {
  bool for_each(pugi::xml_node& /*node*/) override { return depth() < maxXmlDepth; }
};

void parseXml(std::string_view text, pugi::xml_document& document) {
  const auto result =
      document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (!result) {
    throw InputError(
        fmt::format("is not well-formed XML: {} at byte {}", result.description(), result.offset));
  }
  if (NestingCheck check; !document.traverse(check)) {
    throw InputError(fmt::format("nests elements deeper than the limit of {}", maxXmlDepth));
  }
}

pugi::xml_node descendant(pugi::xml_node node, std::string_view name) {
  return node.find_node([&](pugi::xml_node inner) { return inner.name() == name; });
}

bool hasClass(pugi::xml_node node, std::string_view name) { return node.attribute("class").value() == name; }

Box boxOfGroup(pugi::xml_node group) {
  Box box{.link = parseLink(descendant(group, "a").attribute("xlink:href").value()),
          .number = numberAfter("Node", group.child_value("title"))};
  for (auto line = descendant(group, "text"); line; line = line.next_sibling("text"))
    box.label += line.child_value();
  const std::string_view border = descendant(group, "polygon").attribute("stroke").value();
  box.showsAllEdges = !border.empty() && border != "red" && border != "#ff0000" && border != "orangered";
  return box;
}

struct Point {
  double x = 0;
  double y = 0;
};

/// Reads `X,Y`.
Point pointAt(std::string_view text) {
  const double x = takeDecimal(text).value_or(0);
  if (!text.empty()) text.remove_prefix(1);
  return {x, takeDecimal(text).value_or(0)};
}

/// An edge is always written away from the root, but its arrow points at the included file.
Direction directionOfArrow(pugi::xml_node edge) {
  const std::string_view curve = descendant(edge, "path").attribute("d").value();
  if (curve.empty()) return Direction::includes;
  const Point arrow = pointAt(descendant(edge, "polygon").attribute("points").value());
  const auto distanceTo = [&](Point point) { return std::hypot(point.x - arrow.x, point.y - arrow.y); };
  const bool atStart =
      distanceTo(pointAt(curve.substr(1))) < distanceTo(pointAt(curve.substr(curve.rfind(' ') + 1)));
  return atStart ? Direction::includers : Direction::includes;
}

Link linkOfReference(pugi::xml_node node) {
  Link link = parseLink(node.attribute("refid").value());
  link.tag = node.attribute("external").value();
  return link;
}

/// The root's direct neighbours. Those without a page are left to the graph, if there is one, since only it
/// can tell a system header from a file that a tag file knows.
Drawing readXmlList(pugi::xml_node compound, const char* element, bool hasGraph) {
  DrawingBuilder builder(Format::xml);
  builder.addBox({.number = 1, .showsAllEdges = true});
  std::uint32_t number = 1;
  for (const pugi::xml_node item : compound.children(element)) {
    if (hasGraph && !item.attribute("refid")) continue;
    builder.addBox({.link = linkOfReference(item), .label = item.child_value(), .number = ++number});
    builder.addEdge(1, number);
  }
  Drawing list = std::move(builder).finish();
  list.isList = true;
  return list;
}

std::optional<Drawing> readXmlGraph(pugi::xml_node graph, std::string_view rootPage) {
  std::vector<pugi::xml_node> nodes(graph.children("node").begin(), graph.children("node").end());
  const auto root = std::ranges::find_if(nodes, [&](pugi::xml_node node) {
    const Link link = linkOfReference(node.child("link"));
    return link.tag.empty() && link.page == rootPage;
  });
  if (root == nodes.end()) return std::nullopt;
  std::iter_swap(nodes.begin(), root);

  DrawingBuilder builder(Format::xml);
  for (const pugi::xml_node node : nodes) {
    const std::uint32_t number = node.attribute("id").as_uint() + 1;  // Old versions count from 0.
    builder.addBox({.link = linkOfReference(node.child("link")),
                    .label = node.child_value("label"),
                    .number = number,
                    .showsAllEdges = true});
    for (const pugi::xml_node child : node.children("childnode")) {
      builder.addEdge(number, child.attribute("refid").as_uint() + 1);
    }
  }
  return std::move(builder).finish();
}

void readXmlSide(pugi::xml_node compound, Direction direction, std::vector<Drawing>& drawings) {
  const bool forwards = direction == Direction::includes;
  const std::string page = parseLink(compound.attribute("id").value()).page;
  const std::string_view location = compound.child("location").attribute("file").value();
  const auto add = [&](Drawing drawing) {
    drawing.direction = direction;
    drawing.rootPath = location.empty() ? compound.child_value("compoundname") : location;
    drawing.boxes.front().link.page = page;
    drawings.push_back(std::move(drawing));
  };
  auto graph = readXmlGraph(compound.child(forwards ? "incdepgraph" : "invincdepgraph"), page);
  add(readXmlList(compound, forwards ? "includes" : "includedby", graph.has_value()));
  if (graph) add(std::move(*graph));
}

}  // namespace

std::vector<Drawing> readSvg(std::string_view text) {
  pugi::xml_document document;
  parseXml(text, document);
  // INTERACTIVE_SVG wraps the graph in further elements.
  const auto graph = document.find_node([](pugi::xml_node node) { return hasClass(node, "node"); }).parent();
  DrawingBuilder builder(Format::svg);
  Direction direction = Direction::includes;
  for (const pugi::xml_node group : graph.children("g")) {
    const std::string_view title = group.child_value("title");
    if (!title.starts_with("Node")) continue;
    if (hasClass(group, "node")) builder.addBox(boxOfGroup(group));
    if (const std::size_t arrow = title.find("->"); hasClass(group, "edge") && arrow != title.npos) {
      if (!builder.hasEdges()) direction = directionOfArrow(group);
      builder.addEdge(numberAfter("Node", title.substr(0, arrow)),
                      numberAfter("Node", title.substr(arrow + 2)));
    }
  }
  if (!builder.hasEdges()) return {};
  Drawing drawing = std::move(builder).finish();
  drawing.rootPath = graph.child_value("title");
  drawing.direction = direction;
  return {std::move(drawing)};
}

std::vector<Drawing> readXml(std::string_view text) {
  pugi::xml_document document;
  parseXml(text, document);
  std::vector<Drawing> drawings;
  for (const pugi::xml_node compound : document.child("doxygen").children("compounddef")) {
    if (std::string_view(compound.attribute("kind").value()) != "file" || !compound.attribute("id")) continue;
    readXmlSide(compound, Direction::includes, drawings);
    readXmlSide(compound, Direction::includers, drawings);
  }
  return drawings;
}

}  // namespace includelens::doxygen

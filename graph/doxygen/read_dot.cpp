// Reads the small part of the DOT language that Doxygen writes. Graphviz's own parser keeps global state, so
// it could not read files side by side.
#include <algorithm>

#include "graph/doxygen/drawing_builder.hpp"
#include "graph/doxygen/markup.hpp"
#include "graph/doxygen/page_names.hpp"
#include "graph/doxygen/readers.hpp"
#include "graph/support/input_error.hpp"

namespace includelens::doxygen {
namespace {

class DotTokens {
public:
  explicit DotTokens(std::string_view text) : rest_(text) { take(); }

  /// A string keeps its quotes. Empty at the end.
  std::string_view peek() const { return next_; }
  std::string_view take() {
    skipBlanks();
    const std::string_view token = rest_.substr(0, tokenLength());
    rest_.remove_prefix(token.size());
    return std::exchange(next_, token);
  }
  bool accept(std::string_view token) {
    if (next_ != token) return false;
    take();
    return true;
  }

private:
  void skipBlanks() {
    for (;;) {
      rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n,;"), rest_.size()));
      if (!rest_.starts_with("//")) return;
      rest_.remove_prefix(std::min(rest_.find_first_of("\r\n"), rest_.size()));
    }
  }
  std::size_t tokenLength() const {
    if (rest_.starts_with("->")) return 2;
    if (!rest_.starts_with('"')) return std::max<std::size_t>(rest_.find_first_of(" \t\r\n,;=[]{}\"-"), 1);
    std::size_t at = 1;
    while (at < rest_.size() && rest_[at] != '"') at += rest_[at] == '\\' ? 2 : 1;
    return at + 1;
  }

  std::string_view rest_;
  std::string_view next_;
};

/// Drops quotes, escapes and the line breaks that Doxygen puts in long labels.
std::string textOfToken(std::string_view token) {
  if (token.size() < 2 || !token.starts_with('"')) return std::string(token);
  std::string text;
  for (std::size_t at = 1; at + 1 < token.size(); ++at) {
    const bool isEscaped = token[at] == '\\';
    if (isEscaped) ++at;
    if (!isEscaped || (token[at] != 'l' && token[at] != 'n')) text += token[at];
  }
  return unescapeEntities(text);
}

struct DotAttributes {
  std::string label, url, color, dir;
};

DotAttributes takeDotAttributes(DotTokens& tokens) {
  DotAttributes attributes;
  if (!tokens.accept("[")) return attributes;
  while (!tokens.peek().empty() && !tokens.accept("]")) {
    const std::string_view name = tokens.take();
    if (!tokens.accept("=")) continue;
    const std::string_view value = tokens.take();
    if (name == "label") attributes.label = textOfToken(value);
    if (name == "URL") attributes.url = textOfToken(value);
    if (name == "color") attributes.color = textOfToken(value);
    if (name == "dir") attributes.dir = textOfToken(value);
  }
  return attributes;
}

}  // namespace

std::vector<Drawing> readDot(std::string_view text) {
  DotTokens tokens(text);
  if (!tokens.accept("digraph")) return {};
  std::string rootPath = textOfToken(tokens.take());
  DrawingBuilder builder(Format::dot);
  Direction direction = Direction::includes;
  while (!tokens.accept("}")) {
    if (tokens.peek().empty()) throw InputError("is cut short: the graph has no closing brace");
    const std::uint32_t node = numberAfter("Node", tokens.take());
    const std::uint32_t target = tokens.accept("->") ? numberAfter("Node", tokens.take()) : 0;
    DotAttributes attributes = takeDotAttributes(tokens);
    if (node == 0) continue;
    if (target != 0) {
      builder.addEdge(node, target);
      if (attributes.dir == "back") direction = Direction::includers;
    } else {
      builder.addBox({.link = parseLink(attributes.url),
                      .label = std::move(attributes.label),
                      .number = node,
                      .showsAllEdges = attributes.color != "red" && attributes.color != "orangered"});
    }
  }
  if (!builder.hasEdges()) return {};
  Drawing drawing = std::move(builder).finish();
  drawing.rootPath = std::move(rootPath);
  drawing.direction = direction;
  return {std::move(drawing)};
}

}  // namespace includelens::doxygen

// The layout, names and links that the hovers on includes, imports and maps share, in the client's markup.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "server/features/figures.hpp"
#include "server/present/wording.hpp"

namespace includelens {

inline constexpr std::size_t maxNamesInList = 3;

/// "a, b, c and 9 more"
template <class Items, class Describe>
std::string listOfFew(const Items& items, std::size_t total, Describe describe) {
  const std::size_t shown = std::min(items.size(), maxNamesInList);
  std::string list;
  for (std::size_t index = 0; index < shown; ++index) {
    if (index > 0) list += index + 1 == total ? " and " : ", ";
    list += describe(items[index]);
  }
  if (total > shown) list += " and " + groupedDigits(total - shown) + " more";
  return list;
}

class HoverMarkup {
public:
  explicit HoverMarkup(const FeatureContext& context) : context_(context) {}

  std::string code(std::string_view text) const;
  std::string link(std::string_view text, const std::string& path, std::uint32_t line = 0) const;
  /// A link that shows the file's base name.
  std::string place(const std::string& path, std::uint32_t line = 0) const;
  /// Says which unit the figures come from. The document must have one.
  std::string unitEvidence() const;
  protocol::Hover hover(std::string heading, const std::vector<std::string>& points,
                        const std::string& evidence, protocol::Range range) const;

protected:
  const FeatureContext& context_;
};

protocol::Hover importHover(const FeatureContext& context, const ImportFigures& import);
std::optional<protocol::Hover> mapHover(const FeatureContext& context, protocol::Position position);

}  // namespace includelens

// What the hovers on includes and on imports share: names and links in the client's markup, and the layout.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "server/features/figures.hpp"

namespace includelens {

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

}  // namespace includelens

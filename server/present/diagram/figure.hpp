// Labelled boxes and arrows as DOT, Mermaid or a picture. Labels stay text in each, whatever they hold.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "graph/build/compilers/trust.hpp"
#include "graph/support/task.hpp"

namespace includelens {

/// Its texts are valid UTF-8 without control characters.
struct Figure {
  struct Box {
    std::string title;
    std::string detail;
    std::string tooltip;
    bool isFocus = false;
    bool isFaint = false;
    bool isMissing = false;
    double weight = 0;  ///< From 0 to 1.
  };
  struct Arrow {
    std::size_t from = 0;
    std::size_t to = 0;
    std::string label;
    bool isDashed = false;
    double weight = 0;  ///< From 0 to 1.
  };

  std::string caption;
  std::vector<Box> boxes;
  std::vector<Arrow> arrows;
};

std::string toDot(const Figure& figure);
std::string toMermaid(const Figure& figure);
/// Graphviz draws it as `svg`, `png` or `pdf`. Throws InputError if Graphviz is not installed or fails.
std::string toPicture(const Figure& figure, std::string_view format, const TrustPolicy& policy,
                      const TaskControl& control);

}  // namespace includelens

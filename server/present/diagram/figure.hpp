// Labelled boxes and arrows as DOT, Mermaid or SVG. Labels stay text in each, whatever they hold.
#pragma once

#include <string>
#include <vector>

#include "graph/build/compilers/trust.hpp"
#include "graph/support/task.hpp"

namespace includelens {

/// Its texts are valid UTF-8 without control characters.
struct Figure {
  struct Box {
    std::string title;
    std::string detail;
    bool isFocus = false;
    bool isFaint = false;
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
/// Graphviz lays it out. Throws InputError if Graphviz is not installed or fails.
std::string toSvg(const Figure& figure, const TrustPolicy& policy, const TaskControl& control);

}  // namespace includelens

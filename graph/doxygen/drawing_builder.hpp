// Assembles a drawing from a format in which edges name their ends by number.
#pragma once

#include <string_view>

#include "graph/doxygen/drawing.hpp"

namespace includelens::doxygen {

/// The number that follows `prefix`, as in `Node12`; 0 if `name` is not of that form.
std::uint32_t numberAfter(std::string_view prefix, std::string_view name);

class DrawingBuilder {
public:
  explicit DrawingBuilder(Format format) { drawing_.format = format; }

  /// Throws InputError past `maxBoxes`.
  void addBox(Box box);
  void addEdge(std::uint32_t from, std::uint32_t to) { edges_.emplace_back(from, to); }
  bool hasBoxes() const { return !drawing_.boxes.empty(); }
  bool hasEdges() const { return !edges_.empty(); }
  /// The first box is the root. Throws InputError if an edge names no box.
  Drawing finish() &&;

private:
  Drawing drawing_;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> edges_;
};

}  // namespace includelens::doxygen

#include "graph/doxygen/drawing_builder.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "graph/support/input_error.hpp"
#include "graph/support/words.hpp"

namespace includelens::doxygen {

std::uint32_t numberAfter(std::string_view prefix, std::string_view name) {
  return name.starts_with(prefix) ? parseUint32(name.substr(prefix.size())).value_or(0) : 0;
}

void DrawingBuilder::addBox(Box box) {
  if (drawing_.boxes.size() == maxBoxes) {
    throw InputError(fmt::format("has a graph with more than the limit of {} nodes", maxBoxes));
  }
  drawing_.boxes.push_back(std::move(box));
}

Drawing DrawingBuilder::finish() && {
  if (edges_.empty()) return std::move(drawing_);
  std::vector<std::pair<std::uint32_t, BoxIndex>> byNumber;
  byNumber.reserve(drawing_.boxes.size());
  for (BoxIndex box = 0; box < drawing_.boxes.size(); ++box)
    byNumber.emplace_back(drawing_.boxes[box].number, box);
  std::sort(byNumber.begin(), byNumber.end());
  const auto boxOf = [&](std::uint32_t number) {
    const auto found = std::lower_bound(byNumber.begin(), byNumber.end(), std::pair(number, BoxIndex{0}));
    if (number == 0 || found == byNumber.end() || found->first != number) {
      throw InputError(fmt::format("is damaged: an edge refers to the missing node {}", number));
    }
    if (found + 1 != byNumber.end() && found[1].first == number) {
      throw InputError(fmt::format("is damaged: it has node {} twice", number));
    }
    return found->second;
  };
  for (const auto& [from, to] : edges_) drawing_.edges.emplace_back(boxOf(from), boxOf(to));
  return std::move(drawing_);
}

}  // namespace includelens::doxygen

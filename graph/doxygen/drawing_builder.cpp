#include "graph/doxygen/drawing_builder.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/core.h>

#include "graph/support/input_error.hpp"

namespace includelens::doxygen {

std::uint32_t numberAfter(std::string_view prefix, std::string_view name) {
  if (!name.starts_with(prefix)) return 0;
  std::uint32_t number = 0;
  const char* const last = name.data() + name.size();
  return std::from_chars(name.data() + prefix.size(), last, number).ptr == last ? number : 0;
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
      throw InputError(fmt::format("is damaged: an edge names node {}, which it lacks", number));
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

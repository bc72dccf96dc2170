#include "graph/doxygen/listers.hpp"

#include <algorithm>
#include <cstdlib>

namespace includelens::doxygen {
namespace {

/// The centres of one row differ by rounding alone, and rows are at least 48 pixels apart.
constexpr std::int32_t rowTolerance = 10;
/// The margin, then twice the lowest box and the gap between rows: no second row starts above this.
constexpr std::int32_t highestSecondRow = 5 + 2 * (19 + 48);
/// The most that Doxygen lets DOT_GRAPH_MAX_NODES be.
constexpr std::size_t maxNodesWithoutArea = 10'000;

std::int32_t centreOf(const Box& box) { return (box.top + box.bottom) / 2; }
bool isPlaced(const Box& box) { return box.top >= 0; }

}  // namespace

std::optional<Layout> Layout::of(std::span<const Box> boxes) {
  Layout layout(boxes);
  if (!layout.indexNumbers() || !layout.findFirstRow()) return std::nullopt;
  return layout;
}

bool Layout::indexNumbers() {
  const auto others = boxes_.subspan(1);
  if (std::ranges::all_of(others, [](const Box& box) { return box.number == 0; })) return true;
  const std::uint32_t highest = std::ranges::max_element(boxes_, {}, &Box::number)->number;
  if (highest > boxes_.size() + maxNodesWithoutArea || boxes_[0].number != 1) return false;
  boxOfNumber_.assign(highest + 1, noArea);
  for (BoxIndex box = 0; box < boxes_.size(); ++box) {
    const std::uint32_t number = boxes_[box].number;
    if (number == 0 || std::exchange(boxOfNumber_[number], box) != noArea) return false;
  }
  return true;
}

bool Layout::findFirstRow() {
  const auto others = boxes_.subspan(1);
  if (others.empty()) return true;
  if (!std::ranges::all_of(others, isPlaced)) return false;
  const auto highest = std::ranges::min_element(others, {}, centreOf);
  const Box& root = boxes_[0];
  if (isPlaced(root) && centreOf(*highest) <= centreOf(root) + rowTolerance) return false;

  // Where areas are missing, a whole row may be.
  const bool lacksAreas = !isPlaced(root) || boxOfNumber_.size() > boxes_.size() + 1;
  if (lacksAreas && highest->top >= highestSecondRow) return true;
  for (BoxIndex box = 1; box < boxes_.size(); ++box) {
    if (centreOf(boxes_[box]) <= centreOf(*highest) + rowTolerance) lastOfFirstRow_ = box;
  }
  return true;
}

bool Layout::shareRow(BoxIndex one, BoxIndex other) const {
  return one != 0 && std::abs(centreOf(boxes_[one]) - centreOf(boxes_[other])) <= rowTolerance;
}

std::optional<LayoutFindings> Layout::prove(std::span<const BoxEdge> known,
                                            const std::function<bool(BoxIndex, BoxIndex)>& mayJoin) const {
  LayoutFindings findings;
  if (boxOfNumber_.empty()) {
    for (BoxIndex box = 1; box <= lastOfFirstRow_; ++box) findings.edges.emplace_back(0, box);
    return findings;
  }
  const auto count = static_cast<BoxIndex>(boxes_.size());
  const auto mayList = [&](std::uint32_t number, BoxIndex box) {
    const BoxIndex lister = boxOfNumber_[number];
    return lister == noArea || (!shareRow(lister, box) && mayJoin(lister, box));
  };
  // Where the numbers drop, the lister must have changed.
  const auto stepBefore = [&](BoxIndex box) { return boxes_[box].number < boxes_[box - 1].number ? 1U : 0U; };

  std::vector<std::uint32_t> lowest(count, 1);
  std::vector<std::uint32_t> highest(count, 1);
  for (BoxIndex box = lastOfFirstRow_ + 1; box < count; ++box) highest[box] = boxes_[box].number - 1;
  for (const auto& [from, to] : known) highest[to] = std::min(highest[to], boxes_[from].number);

  for (BoxIndex box = 1; box < count; ++box) {
    lowest[box] = lowest[box - 1] + stepBefore(box);
    while (lowest[box] <= highest[box] && !mayList(lowest[box], box)) ++lowest[box];
    if (lowest[box] > highest[box]) return std::nullopt;
  }
  // The lowest bounds are themselves a solution, so no search downwards can pass them.
  for (BoxIndex box = count - 1; box > 0; --box) {
    if (box + 1 < count) highest[box] = std::min(highest[box], highest[box + 1] - stepBefore(box + 1));
    while (highest[box] > lowest[box] && !mayList(highest[box], box)) --highest[box];
    const BoxIndex lister = boxOfNumber_[lowest[box]];
    if (lowest[box] == highest[box] && lister != noArea) findings.edges.emplace_back(lister, box);
    if (lowest[box] > 1) findings.notNextToRoot.push_back(box);
  }
  return findings;
}

}  // namespace includelens::doxygen

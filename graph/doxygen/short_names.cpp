#include "graph/doxygen/short_names.hpp"

#include <algorithm>
#include <array>

#include "graph/doxygen/page_names.hpp"

namespace includelens::doxygen {
namespace {

constexpr unsigned namesPerFile = 3;
/// How many links lead to pages whose number leaves each remainder.
using Remainders = std::array<std::size_t, namesPerFile>;

bool awaitsIdentity(const Drawing& drawing) {
  return drawing.boxes.front().link.page.empty() && shortNameNumber(drawing.name);
}

void countRemainders(const Drawing& drawing, Remainders& remainders) {
  for (const Box& box : drawing.boxes) {
    const auto number = shortNameNumber(box.link.page);
    if (number && box.link.tag.empty()) ++remainders[*number % namesPerFile];
  }
}

std::size_t linksIn(const Remainders& remainders) { return remainders[0] + remainders[1] + remainders[2]; }

bool identifyByNumber(Drawing& drawing, unsigned pageRemainder) {
  Remainders own{};
  countRemainders(drawing, own);
  if (own[pageRemainder] != linksIn(own)) return false;
  const unsigned number = *shortNameNumber(drawing.name);
  // Every includer has a page, so a graph that links to none shows includes.
  const unsigned offset =
      linksIn(own) == 0 ? 1 : (number % namesPerFile + namesPerFile - pageRemainder) % namesPerFile;
  const Direction direction = offset == 1 ? Direction::includes : Direction::includers;
  if (offset == 0 || offset > number || drawing.direction.value_or(direction) != direction) return false;
  drawing.boxes.front().link.page = shortName(number - offset);
  drawing.direction = direction;
  return true;
}

}  // namespace

void identifyShortNamedGraphs(std::vector<Drawing>& drawings, std::vector<Problem>& problems) {
  Remainders all{};
  for (const Drawing& drawing : drawings) {
    if (awaitsIdentity(drawing)) countRemainders(drawing, all);
  }
  const auto commonest = static_cast<unsigned>(std::ranges::max_element(all) - all.begin());
  // A few strays are class graphs. Many mean another numbering, which some graphs would fit by chance.
  const bool confirmed = all[commonest] * 10 >= linksIn(all) * 9;
  std::vector<Drawing> kept;
  for (Drawing& drawing : drawings) {
    if (!awaitsIdentity(drawing) || (confirmed && identifyByNumber(drawing, commonest))) {
      kept.push_back(std::move(drawing));
    } else {
      problems.push_back({drawing.source, 0,
                          "has a short name that does not tell which graph it is; run Doxygen with "
                          "SHORT_NAMES=NO or GENERATE_XML=YES"});
    }
  }
  drawings = std::move(kept);
}

}  // namespace includelens::doxygen

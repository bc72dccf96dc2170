// Under SHORT_NAMES a file's page and its two graphs get consecutive numbers, and nothing else labels them.
#include <algorithm>
#include <map>
#include <set>

#include "graph/doxygen/page_names.hpp"
#include "graph/doxygen/run.hpp"

namespace includelens::doxygen {
namespace {

constexpr unsigned namesPerFile = 3;

bool awaitsIdentity(const Drawing& drawing) {
  return drawing.boxes.front().link.page.empty() && shortNameNumber(drawing.name);
}

/// What the short-named graphs of a run show of its numbering.
class Numbering {
public:
  explicit Numbering(const std::vector<Drawing>& drawings) {
    for (const Drawing& drawing : drawings) {
      if (!awaitsIdentity(drawing)) continue;
      titles_[*shortNameNumber(drawing.name)] = drawing.rootPath;
      for (const Box& box : drawing.boxes) {
        const auto number = shortNameNumber(box.link.page);
        if (!number || !box.link.tag.empty()) continue;
        pages_.insert(*number);
        remainders_.insert(*number % namesPerFile);
      }
    }
  }

  std::optional<Direction> directionOf(const Drawing& drawing) const {
    if (drawing.direction) return drawing.direction;
    const unsigned number = *shortNameNumber(drawing.name);
    // Every includer has a page.
    const bool hasLinks =
        std::ranges::any_of(drawing.boxes, [](const Box& box) { return !box.link.page.empty(); });
    if (!hasLinks || pages_.contains(number - 1) || hasTitle(number + 1, drawing.rootPath))
      return Direction::includes;
    if (pages_.contains(number - 2) || hasTitle(number - 1, drawing.rootPath)) return Direction::includers;
    // Files that share a name are numbered later, after other things, and so may be out of step.
    if (remainders_.size() != 1) return std::nullopt;
    if (remainders_.contains((number - 1) % namesPerFile)) return Direction::includes;
    if (remainders_.contains((number - 2) % namesPerFile)) return Direction::includers;
    return std::nullopt;
  }

private:
  bool hasTitle(unsigned number, const std::string& title) const {
    const auto found = titles_.find(number);
    return found != titles_.end() && found->second == title;
  }

  std::map<unsigned, std::string> titles_;  ///< By the graph's number.
  std::set<unsigned> pages_;                ///< The pages that some graph links to.
  std::set<unsigned> remainders_;           ///< Those page numbers modulo `namesPerFile`.
};

}  // namespace

void identifyShortNamedGraphs(std::vector<Drawing>& drawings, std::vector<Problem>& problems) {
  const Numbering numbering(drawings);
  for (Drawing& drawing : drawings) {
    if (!awaitsIdentity(drawing)) continue;
    drawing.direction = numbering.directionOf(drawing);
    if (drawing.direction) {
      const unsigned offset = drawing.direction == Direction::includes ? 1 : 2;
      drawing.boxes.front().link.page = shortName(*shortNameNumber(drawing.name) - offset);
    } else {
      problems.push_back({drawing.source, 0,
                          "has a short name that does not tell which graph it is; run Doxygen with "
                          "SHORT_NAMES=NO or GENERATE_XML=YES"});
    }
  }
  std::erase_if(drawings, [](const Drawing& drawing) { return !drawing.direction; });
}

}  // namespace includelens::doxygen

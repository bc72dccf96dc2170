// The hover on a box or an arrow in the text of one of Doxygen's image maps.
#include <algorithm>

#include <fmt/format.h>

#include "graph/analysis/reach/lookup.hpp"
#include "graph/doxygen/map_areas.hpp"
#include "graph/unbuilt/resolved_doxygen_graph.hpp"
#include "server/features/hover_markup.hpp"
#include "server/features/labels.hpp"

namespace includelens {
namespace {

class MapHoverWriter : HoverMarkup {
public:
  MapHoverWriter(const FeatureContext& context, const doxygen::MapArea& area)
      : HoverMarkup(context), snapshot_(*context.view.snapshot), area_(area) {}

  protocol::Hover write(protocol::Range range) const {
    if (area_.includer) {
      return hover(fmt::format("{} includes {}", nameOf(*area_.includer), nameOf(area_.file)), {},
                   "From this map, as of Doxygen's last run.", range);
    }
    if (area_.file.empty()) {
      return hover("The map does not name this box's file", {},
                   "A box without a link is usually a system header.", range);
    }
    const std::vector<std::string> files = filesFor(area_.file);
    if (files.size() != 1) {
      return hover(nameOf(area_.file), {},
                   files.empty() ? "No such file is known. Load this map to ask about it."
                                 : "Several files have this name, and the map does not say which it is.",
                   range);
    }
    const ReachQuery query{files.front()};
    const Reach includers = whoIncludes(snapshot_, query);
    const Reach includes = includedBy(snapshot_, query);
    const Origin origin = summariseIncluders(snapshot_, query.file).origin;
    return hover(nameOf(area_.file),
                 {pointAbout(includers, "Pulled in by", "pulls it in"),
                  pointAbout(includes, "Pulls in", "is pulled in by it")},
                 origin == Origin::scan  ? "From a scan of the sources."
                 : origin == Origin::map ? "From Doxygen's maps, as of its last run."
                                         : "Approximate, from the text of includes.",
                 range);
  }

private:
  /// Of several namesakes, the map means one that shares a graph with its root.
  std::vector<std::string> filesFor(const std::string& suffix) const {
    std::vector<std::string> files = filesNamed(snapshot_, suffix);
    const std::vector<std::string> roots = filesNamed(snapshot_, area_.root);
    if (files.size() < 2 || roots.size() != 1) return files;
    const std::vector<std::string_view> near = snapshot_.maps().reach(
        roots.front(), area_.showsIncluders ? Direction::includers : Direction::includes);
    std::vector<std::string> drawn = files;
    std::erase_if(drawn, [&](const std::string& file) { return std::ranges::count(near, file) == 0; });
    return drawn.empty() ? files : drawn;
  }

  std::string nameOf(const std::string& suffix) const {
    if (suffix.empty()) return "a file that the map does not name";
    const std::vector<std::string> files = filesFor(suffix);
    return files.size() == 1 ? link(context_.editor.shownPath(files.front()), files.front()) : code(suffix);
  }

  std::string pointAbout(const Reach& reach, std::string_view verb, std::string_view negated) const {
    const std::size_t count = reach.files.size() + reach.unnamed;
    if (count == 0) return fmt::format("No {}file {}", reach.complete ? "" : "known ", negated);
    std::vector<Relative> direct = reach.files;
    std::erase_if(direct, [](const Relative& file) { return file.direct != true; });
    const auto describe = [&](const Relative& file) { return place(file.path); };
    return fmt::format("{} {}{}", verb, countedFiles(count, reach.complete),
                       direct.empty() ? "" : "; directly: " + listOfFew(direct, direct.size(), describe));
  }

  const Snapshot& snapshot_;
  const doxygen::MapArea& area_;
};

}  // namespace

std::optional<protocol::Hover> mapHover(const FeatureContext& context, protocol::Position position) {
  const Document& document = context.document;
  const protocol::LineIndex index = context.editor.lineIndexOf(*document.text);
  const auto area = doxygen::mapAreaAt(document.path, *document.text, index.offsetOf(position));
  if (!area || !context.view.snapshot) return std::nullopt;
  return MapHoverWriter(context, *area).write({index.positionOf(area->begin), index.positionOf(area->end)});
}

}  // namespace includelens

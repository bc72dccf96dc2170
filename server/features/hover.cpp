#include <algorithm>

#include <fmt/core.h>

#include "graph/analysis/reach/lookup.hpp"
#include "graph/support/paths.hpp"
#include "graph/unbuilt/resolved_doxygen_graph.hpp"
#include "server/features/features.hpp"
#include "server/features/labels.hpp"
#include "server/present/wording.hpp"

namespace includelens {
namespace {

constexpr std::size_t maxNamesInList = 3;
constexpr std::size_t maxRoutes = 2;
constexpr std::size_t maxRouteSteps = 5;

/// Names are users' text. A code span is the only form in which every editor leaves them alone.
std::string codeSpan(std::string_view name) {
  const std::string text = printable(name);
  std::string fence = "`";
  while (text.find(fence) != std::string::npos) fence += '`';
  const char* padding = fence.size() > 1 ? " " : "";
  return fence + padding + text + padding + fence;
}

/// "a, b, c and 9 more"
template <class Items, class Describe>
std::string listOfFew(const Items& items, std::size_t total, Describe describe) {
  const std::size_t shown = std::min(items.size(), maxNamesInList);
  std::string list;
  for (std::size_t index = 0; index < shown; ++index) {
    if (index > 0) list += index + 1 == total ? " and " : ", ";
    list += describe(items[index]);
  }
  if (total > shown) list += fmt::format(" and {} more", groupedDigits(total - shown));
  return list;
}

class HoverWriter {
public:
  HoverWriter(const FeatureContext& context, const LineFigures& line) : context_(context), line_(line) {}

  std::string write() {
    if (line_.scanned) {
      describeScanned(*line_.scanned);
    } else {
      describeEstimated(summariseInclude(*context_.view.snapshot, context_.document.path, line_.include));
    }
    describeIncluders();
    std::string text = heading_ + (points_.empty() ? "" : "\n");
    for (const std::string& point : points_) text += "\n- " + point;
    return text + "\n\n" + evidence() + (context_.figures.stale ? " Updating…" : "");
  }

private:
  std::string code(std::string_view text) const {
    return context_.editor.capabilities.markdown ? codeSpan(text) : printable(text);
  }

  std::string link(std::string_view text, const std::string& path, std::uint32_t line = 0) const {
    const Editor& editor = context_.editor;
    if (!editor.settings.hoverLinks || !editor.capabilities.markdown || !isAbsolutePath(path))
      return code(text);
    std::string target;
    // The client's own spelling of a URI may leave these bare, and they would end the link.
    for (const char c : editor.uriOf(path)) {
      target += c == '(' || c == ')' || c == ' ' ? fmt::format("%{:02X}", int{c}) : std::string(1, c);
    }
    return fmt::format("[{}]({}{})", code(text), target, line == 0 ? "" : fmt::format("#L{}", line));
  }

  std::string place(const std::string& path, std::uint32_t line = 0) const {
    const std::string name(baseNameOf(path));
    return link(line == 0 ? name : fmt::format("{}:{}", name, line), path, line);
  }

  std::string header() const {
    return line_.target.empty() ? code(line_.include.name)
                                : link(context_.editor.shownPath(line_.target), line_.target);
  }

  /// The last step is left out, since it is the header itself.
  std::string steps(const Chain& route) const {
    const std::size_t count = route.size() - 1;
    std::string text;
    for (std::size_t index = 0; index < count; ++index) {
      const bool isElided = count > maxRouteSteps && index >= 2 && index < count - 2;
      if (isElided && index > 2) continue;
      if (index > 0) text += " → ";
      text += isElided              ? "…"
              : route[index].forced ? "the command line"
                                    : place(route[index].path, route[index].line);
    }
    return text;
  }

  void describeRoutes(std::vector<Chain> routes) {
    std::erase_if(routes, [](const Chain& route) { return route.size() < 2; });
    routes.resize(std::min(routes.size(), maxRoutes));
    for (std::size_t index = 0; index < routes.size(); ++index) {
      points_.push_back((index == 0 ? "Also included through " : "And through ") + steps(routes[index]));
    }
  }

  void describeScanned(const ScannedLine& line) {
    if (!line.site.active) {
      heading_ = fmt::format("{} is inactive here: {} turned it off", header(), code(line.site.condition));
    } else if (line_.target.empty()) {
      heading_ = header() + " was not found, so its cost is unknown";
    } else {
      heading_ = fmt::format("{} pulls in {}, {} of code", header(), counted(line.pulls.files, "file"),
                             humanBytes(line.pulls.codeBytes));
    }
    describeSaving(line);
    describeRoutes(otherRoutes(line));
    if (line.pulls.files > 1 && !line.largestContents.empty()) {
      const auto describe = [&](const FileWeight& file) {
        return place(file.path) + " " + humanBytes(file.codeBytes);
      };
      const std::size_t shown = std::min(line.largestContents.size(), maxNamesInList);
      points_.push_back("Largest: " + listOfFew(line.largestContents, shown, describe));
    }
  }

  void describeSaving(const ScannedLine& line) {
    const auto amount = [](const Saving& saving) {
      return saving.codeBytes == 0 ? "nothing" : humanBytes(saving.codeBytes);
    };
    std::string point = line_.target.empty() ? "" : amount(line.savesHere) + " in this unit";
    if (line.saves && line.saves->codeBytes != 0) {
      if (context_.figures.includers.units > 1) {
        point += fmt::format("{}{} across {}", point.empty() ? "" : ", ", amount(*line.saves),
                             counted(line.saves->units, "unit"));
      }
      point += fmt::format(" ({} of the build)",
                           percentOf(line.saves->codeBytes, context_.figures.buildCodeBytes));
    } else if (line.saves && !point.empty() && context_.figures.includers.units > 1) {
      point += " or any other";
    }
    if (!point.empty()) points_.push_back("Deleting this line saves " + point);
  }

  /// Prefers the other routes from this file to the route by which the unit gets the header.
  std::vector<Chain> otherRoutes(const ScannedLine& line) const {
    const View& view = context_.view;
    if (line.otherRoute.empty() || line.otherRoute.front().path != context_.document.path || view.stale) {
      return {line.otherRoute};
    }
    const Scan& scan = *view.snapshot->scan();
    const auto file = scan.find(context_.document.path);
    const auto unit = unitWithId(scan, context_.figures.unit->id);
    auto routes =
        file && unit ? otherRoutesOf(scan, {*file, line_.include.line}, *unit) : std::vector<Chain>();
    return routes.empty() ? std::vector<Chain>{line.otherRoute} : routes;
  }

  void describeEstimated(const IncludeSummary& summary) {
    const auto name = [&](const Relative& file) { return place(file.path); };
    const std::size_t more = summary.pulls.size() + summary.unnamed;
    if (summary.target.empty()) {
      heading_ = header() + " is not among the known files, so what it pulls in is unknown";
    } else if (more == 0) {
      heading_ = header() + (summary.complete ? " pulls in no other file" : ": what it pulls in is unknown");
      if (const Reach& reach = context_.figures.mappedReach; !summary.complete && reach.files.size() > 1) {
        const std::size_t all = reach.files.size() + reach.unnamed;
        points_.push_back(fmt::format("This file as a whole pulls in {}: {}",
                                      countedFiles(all, reach.complete), listOfFew(reach.files, all, name)));
      }
    } else {
      heading_ = fmt::format("{} pulls in {}", header(), countedFiles(more, summary.complete));
      if (!summary.pulls.empty()) heading_ += ": " + listOfFew(summary.pulls, more, name);
    }
    describeRoutes(summary.otherRoutes);
    if (!summary.alsoThrough.empty()) {
      const auto describe = [&](const std::string& path) { return place(path); };
      points_.push_back("Also included, by an unknown route, through " +
                        listOfFew(summary.alsoThrough, summary.alsoThrough.size(), describe));
    }
  }

  void describeIncluders() {
    if (!context_.view.snapshot || line_.target.empty()) return;
    IncluderSummary includers = summariseIncluders(*context_.view.snapshot, line_.target);
    std::erase_if(includers.direct,
                  [&](const Neighbour& file) { return file.path == context_.document.path; });
    // The project's built files come first: they cost, and the reader can change them.
    std::vector<const Neighbour*> named;
    for (const bool wantsBuilt : {true, false}) {
      for (const Neighbour& file : includers.direct) {
        const bool isBuilt = file.origin == Origin::scan && isWithin(context_.editor.root, file.path);
        if (isBuilt == wantsBuilt) named.push_back(&file);
        if (named.size() >= maxNamesInList) break;
      }
    }
    const auto describe = [&](const Neighbour* file) {
      return place(std::string(file->path), file->line) +
             (includers.units > 0 && file->origin != Origin::scan ? " (unbuilt)" : "");
    };
    std::string point =
        includers.direct.empty()
            ? includers.complete ? "No other file includes it" : "No other direct includer is known"
            : "Also included by " + listOfFew(named, includers.direct.size(), describe);
    if (includers.units > 0) point += "; read by " + counted(includers.units, "unit");
    if (includers.indirect > 0) point += "; pulled in by " + counted(includers.indirect, "more file");
    points_.push_back(std::move(point));
  }

  std::string evidence() const {
    if (const auto& unit = context_.figures.unit) {
      return fmt::format(
          "From a scan of the {}translation unit {}{}.", unit->chosen ? "chosen " : "", place(unit->source),
          unit->exact ? "" : ", which is inexact: see the problems in " + code("includelens status"));
    }
    if (line_.estimated->origin == Origin::map) return "From Doxygen's maps, as of its last run.";
    const Snapshot& snapshot = *context_.view.snapshot;
    if (snapshot.scan()) return "Approximate, from the text of includes: no unit reads this file.";
    if (snapshot.maps().loaded()->maps > 0)
      return "Approximate, from Doxygen's maps and the text of includes.";
    return "Approximate, from the text of includes. For exact answers and costs, make a " +
           code("compile_commands.json") + ", as with " + code("cmake -DCMAKE_EXPORT_COMPILE_COMMANDS=ON") +
           ".";
  }

  const FeatureContext& context_;
  const LineFigures& line_;
  std::string heading_;
  std::vector<std::string> points_;
};

}  // namespace

std::optional<protocol::Hover> hoverAt(const FeatureContext& context, protocol::Position position) {
  const LineFigures* line = context.figures.at(position.line);
  if (line == nullptr || (!line->scanned && !line->estimated)) return std::nullopt;
  // With nothing loaded there is nothing to say, as in a second server started for a system header.
  if (line->estimated && line->target.empty() && context.view.snapshot->root().empty()) return std::nullopt;
  return protocol::Hover{HoverWriter(context, *line).write(), context.editor.capabilities.markdown,
                         line->range};
}

}  // namespace includelens

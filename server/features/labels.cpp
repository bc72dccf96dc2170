#include "server/features/labels.hpp"

#include <fmt/format.h>

#include "graph/support/paths.hpp"
#include "server/present/wording.hpp"

namespace includelens {
namespace {

std::string markedIfStale(std::string label, const DocumentFigures& figures, std::string_view mark) {
  if (figures.stale && !label.empty()) label += mark;
  return label;
}

constexpr std::string_view staleMark = " (updating…)";

std::string sourceNote(Origin origin) {
  return origin == Origin::map ? " · from Doxygen" : origin == Origin::text ? " · approximate" : "";
}

std::string includersLabel(const IncluderSummary& includers) {
  if (includers.direct.empty() && includers.indirect == 0) {
    return includers.complete ? "included by no file" : "no known includers";
  }
  if (includers.direct.empty()) return "pulled in by " + countedFiles(includers.indirect, includers.complete);
  std::string label = (includers.isModule ? "imported by " : "included by ") +
                      countedFiles(includers.direct.size(), includers.complete);
  if (includers.indirect > 0) label += fmt::format(", pulled in by {} more", includers.indirect);
  return label;
}

/// Names the file by which a reader will best recognise the other route.
std::string otherRouteLabel(const Chain& route, const std::string& file) {
  if (route.size() < 2) return {};
  if (route.front().path != file && !route.front().forced) {
    return ": also included through " + briefName(route[route.size() - 2].path);
  }
  if (route.size() > 2) return ": also included through " + briefName(route[1].path);
  return route.front().forced ? ": the command line includes it too" : ": this file includes it twice";
}

/// The label is empty when it would repeat the saving in this unit.
std::string buildSavingLabel(const DocumentFigures& figures, const ScannedLine& line) {
  if (!line.saves || figures.includers.units < 2 || line.saves->codeBytes == 0) return {};
  return fmt::format("{} in {}", costText(*line.saves), counted(line.saves->units, "unit"));
}

/// "needed for a, b +3", in no more than `width` characters if one name fits.
std::string neededLabel(const IncludeUse& use, std::size_t width) {
  if (use.names.empty() || use.declarationsSuffice) return "may be needed";
  constexpr std::size_t roomForMarks = std::string_view(",  +99").size();
  const std::string prefix = "needed for ";
  std::string label = prefix + printable(use.names[0].name);
  std::size_t shown = 1;
  for (; shown < use.names.size() && label.size() + use.names[shown].name.size() + roomForMarks <= width;
       ++shown)
    label += ", " + printable(use.names[shown].name);
  if (shown < use.names.size()) label += fmt::format(" +{}", use.names.size() - shown);
  if (label.size() <= width) return label;
  if (const std::size_t colons = label.rfind("::"); colons != std::string::npos)
    label = prefix + label.substr(colons + 2);
  return label.size() <= width ? label : prefix + counted(use.names.size(), "name");
}

std::string scannedLabel(const FeatureContext& context, const LineFigures& figures) {
  const ScannedLine& line = *figures.scanned;
  const std::string inBuild = buildSavingLabel(context.figures, line);
  if (figures.target.empty()) {
    const std::string state = line.site.active ? "not found" : "inactive: " + printable(line.site.condition);
    return inBuild.empty() ? state : state + " · saves " + inBuild;
  }
  std::string label = fmt::format("pulls {}, {} · ", counted(line.pulls.files, "file"), costText(line.pulls));
  constexpr std::size_t width = 60;
  if (figures.use && isNeeded(*figures.use)) return label + neededLabel(*figures.use, width);
  if (figures.use)
    label += figures.use->declarationsSuffice ? "a forward declaration may do · " : "no use found · ";
  label += "saves ";
  if (line.savesHere.codeBytes != 0) {
    return label + costText(line.savesHere) + " here" + (inBuild.empty() ? "" : ", " + inBuild);
  }
  if (!inBuild.empty()) label += inBuild + ", ";
  return label + "nothing here" + otherRouteLabel(line.otherRoute, context.document.path);
}

std::string rebuildingLabel(const DocumentFigures& figures) {
  std::string label = figures.rebuild.seconds ? ", " + estimateText(figures.rebuild.seconds) : "";
  if (figures.changingCommits == 0) return label;
  const Cost total = figures.rebuild * static_cast<std::int64_t>(figures.changingCommits);
  return fmt::format("{} · changed in {} of {}, rebuilding {}", label, groupedDigits(figures.changingCommits),
                     counted(figures.commits, "commit"), costText(total));
}

std::string estimatedLabel(const PullCount& pulls) {
  if (pulls.files == 0)
    return pulls.origin == Origin::map && !pulls.complete ? "what it pulls in is unknown" : "";
  return fmt::format("pulls in {}{}", pulls.complete ? "" : "at least ", counted(pulls.files, "more file"));
}

Saving largestSavingOf(const ScannedLine& line) { return line.saves.value_or(line.savesHere); }

}  // namespace

std::string countedFiles(std::size_t count, bool complete) {
  return (complete ? "" : "at least ") + counted(count, "file");
}

std::string briefName(std::string_view path) { return printable(baseNameOf(path)); }

std::string unitLabel(const ShownUnit& unit) {
  return briefName(unit.shownSource) +
         (unit.configuration.empty() ? "" : " (" + printable(unit.configuration) + ")");
}

std::string importLabel(const DocumentFigures& figures, const ImportFigures& import) {
  std::string label;
  if (import.provider == Import::Provider::unit) {
    label = fmt::format("from {}, {} built once · a change there rebuilds {}", briefName(import.target),
                        costText(import.size), counted(import.rebuilt, "unit"));
  } else if (import.provider == Import::Provider::none) {
    label = "no unit provides it";
  }
  return markedIfStale(std::move(label), figures, staleMark);
}

std::string fileLabel(const DocumentFigures& figures) {
  const IncluderSummary& includers = figures.includers;
  if (!includers.known) return {};
  std::string label = includersLabel(includers);
  if (includers.units == 0) {
    if (const Reach& reach = figures.mappedReach; !reach.files.empty()) {
      label += " · pulls in " + countedFiles(reach.files.size() + reach.unnamed, reach.complete);
    }
    label += (figures.buildUnits > 0 ? " · in no unit" : "") + sourceNote(includers.origin);
  } else {
    const std::string rebuilds = "a change rebuilds " + counted(includers.rebuilt, "unit");
    label = includers.direct.empty() ? fmt::format("{} · {}", codeText(figures.unitCost), rebuilds)
                                     : fmt::format("{} · {}", label, rebuilds);
    if (includers.rebuilt > 1) {
      label += fmt::format(" ({})", percentOf(includers.rebuilt, figures.buildUnits));
    }
    if (!includers.direct.empty()) label += rebuildingLabel(figures);
  }
  return markedIfStale(std::move(label), figures, staleMark);
}

std::string lineLabel(const FeatureContext& context, const LineFigures& line) {
  std::string label;
  if (line.scanned) label = scannedLabel(context, line);
  if (line.estimated) label = estimatedLabel(*line.estimated);
  if (line.estimated && !label.empty()) label += sourceNote(line.estimated->origin);
  return markedIfStale(std::move(label), context.figures, staleMark);
}

bool isActionable(const FeatureContext& context, const LineFigures& line) {
  if (!line.scanned || !line.use || isNeeded(*line.use)) return false;
  const std::int64_t saved = largestSavingOf(*line.scanned).codeBytes;
  return saved > 0 && !isTrivial(saved, context.editor.settings, context.figures);
}

std::string shortLineLabel(const FeatureContext& context, const LineFigures& line) {
  const auto briefly = [](const Cost& cost) {
    return cost.seconds ? estimateText(cost.seconds) : humanBytes(cost.codeBytes);
  };
  std::string label;
  if (line.estimated) {
    label = estimatedLabel(*line.estimated);
  } else if (isActionable(context, line)) {
    label = fmt::format("▲ {}? saves {}", line.use->declarationsSuffice ? "declare" : "unused",
                        briefly(largestSavingOf(*line.scanned)));
  } else if (line.scanned) {
    label = !line.target.empty()        ? briefly(line.scanned->pulls)
            : line.scanned->site.active ? "not found"
                                        : "inactive";
  }
  return markedIfStale(std::move(label), context.figures, " …");
}

}  // namespace includelens

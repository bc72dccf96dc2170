#include <fmt/format.h>

#include "server/features/hover_markup.hpp"
#include "server/present/wording.hpp"

namespace includelens {
namespace {

std::string importHeading(const FeatureContext& context, const HoverMarkup& markup,
                          const ImportFigures& import) {
  const std::string name = markup.code(import.module);
  const std::string target = markup.link(context.editor.shownPath(import.target), import.target);
  switch (import.provider) {
    case Import::Provider::unit:
      return fmt::format("{} is provided by {}", name, target);
    case Import::Provider::headerUnit:
      return import.target.empty() ? name + " was not found"
                                   : fmt::format("{} is a header unit made of {}", name, target);
    case Import::Provider::standardLibrary:
      return fmt::format("{} is provided by the standard library, in {}", name, target);
    case Import::Provider::prebuilt:
      return name + " is a compiled module that the command names, so its source is unknown";
    default:
      return "No unit of the compile database provides " + name;
  }
}

}  // namespace

protocol::Hover importHover(const FeatureContext& context, const ImportFigures& import) {
  const HoverMarkup markup(context);
  std::vector<std::string> points;
  if (import.provider == Import::Provider::unit) {
    points.push_back(fmt::format("That unit reads {} of code in {}, which its importers do not read again",
                                 costText(import.size), counted(import.size.files, "file")));
  }
  if (import.rebuilt > 0) {
    points.push_back(fmt::format("A change to it rebuilds {} ({})", counted(import.rebuilt, "unit"),
                                 percentOf(import.rebuilt, context.figures.buildUnits)));
  }
  return markup.hover(importHeading(context, markup, import), points, markup.unitEvidence(), import.range);
}

}  // namespace includelens

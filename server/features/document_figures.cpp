#include <nlohmann/json.hpp>

#include "graph/support/paths.hpp"
#include "server/features/features.hpp"
#include "server/features/labels.hpp"
#include "server/present/results.hpp"

namespace includelens {
namespace {

void setIfKnown(nlohmann::json& object, const char* key, const std::string& text) {
  if (!text.empty()) object[key] = text;
}

nlohmann::json describeLine(const FeatureContext& context, const LineFigures& line) {
  nlohmann::json item = {{"line", line.include.line},
                         {"range", line.range},
                         {"name", line.include.name},
                         {"trivial", line.trivial}};
  if (isActionable(context, line)) item["actionable"] = true;
  setIfKnown(item, "label", lineLabel(context, line));
  setIfKnown(item, "shortLabel", shortLineLabel(context, line));
  if (!line.target.empty()) item["path"] = context.editor.shownPath(line.target);
  if (isAbsolutePath(line.target)) item["uri"] = context.editor.uriOf(line.target);
  if (const auto& scanned = line.scanned) {
    item["active"] = scanned->site.active;
    setIfKnown(item, "condition", scanned->site.condition);
    item["pulls"] = scanned->pulls;
    item["savesHere"] = scanned->savesHere;
    if (scanned->saves) item["saves"] = *scanned->saves;
  }
  if (const std::optional<IncludeUse>& use = line.use) {
    item["names"] = nlohmann::json::array();
    for (const UsedName& name : use->names) item["names"].push_back(name.name);
    item["needed"] = isNeeded(*use);
  }
  return item;
}

}  // namespace

nlohmann::json describeDocument(const FeatureContext& context) {
  const DocumentFigures& figures = context.figures;
  nlohmann::json result = {{"version", context.document.version},
                           {"path", context.editor.shownPath(context.document.path)},
                           {"stale", figures.stale},
                           {"includes", nlohmann::json::array()}};
  setIfKnown(result, "label", fileLabel(figures));
  if (figures.includers.known) {
    result["origin"] = figures.includers.origin;
    result["units"] = figures.includers.units;
    if (context.view.snapshot) result["includers"] = figures.includers.direct.size();
  }
  if (const auto& unit = figures.unit) {
    result["origin"] = Origin::scan;
    result["unit"] = {{"id", unit->id},
                      {"file", context.editor.shownPath(unit->shownSource)},
                      {"chosen", unit->chosen},
                      {"exact", unit->exact}};
    setIfKnown(result["unit"], "configuration", unit->configuration);
  }
  for (const LineFigures& line : figures.lines) result["includes"].push_back(describeLine(context, line));
  return result;
}

}  // namespace includelens

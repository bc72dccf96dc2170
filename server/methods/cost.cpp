#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "graph/cost/build_costs.hpp"
#include "graph/cost/include_costs.hpp"
#include "graph/support/paths.hpp"
#include "server/methods/conventions.hpp"

namespace includelens {
namespace {

using nlohmann::json;

/// What the line leads to here; else what it would lead to; else its spelling.
std::string targetOfSite(const Scan& scan, const IncludeSite& site, const std::string& file, UnitIndex unit) {
  if (!site.targets.empty()) return scan.pathOf(site.targets.front());
  if (site.style == IncludeStyle::computed) return site.name;
  return scan.resolverFor(unit)(site.name, site.style, file).value_or(site.name);
}

json costToJson(const MethodContext& context, const IncludeCost& cost) {
  const IncludeSite& site = cost.site;
  json item = {{"line", site.line},         {"name", site.name},
               {"active", site.active},     {"pulls", toJson(cost.pulls)},
               {"saves", toJson(Saving())}, {"savesHere", toJson(cost.savesHere)},
               {"dearest", json::array()}};
  if (!site.active) item["condition"] = site.condition;
  if (site.active && site.targets.empty()) item["unresolved"] = true;
  for (const FileWeight& weight : cost.largestContents) {
    item["dearest"].push_back({{"path", shownPath(context, weight.path)}, {"codeBytes", weight.codeBytes}});
  }
  if (!cost.otherRoute.empty()) {
    item["otherRoute"] = toJson(context, cost.otherRoute);
  }
  return item;
}

json answerCost(const MethodContext& context, const Params& params) {
  const Scan& scan = context.snapshot.requireScan();
  const std::string file = fileParam(context, params, "file");
  json result = {{"file", shownPath(context, file)}, {"units", 0}, {"includes", json::array()}};
  const std::optional<UnitIndex> unit = unitFor(context, params, file);
  if (!unit) return result;

  const FileId id = *scan.find(file);
  const BuildCosts& costs = context.snapshot.costs(context.control);
  const std::vector<LineSaving> savings = costs.measureLinesOf(id, context.control);
  for (const IncludeCost& cost : includeCostsOf(scan, id, *unit)) {
    json item = costToJson(context, cost);
    item["path"] = shownPath(context, targetOfSite(scan, cost.site, file, *unit));
    const auto saving = std::ranges::find(savings, FileLine{id, cost.site.line}, &LineSaving::at);
    if (saving != savings.end()) item["saves"] = toJson(saving->saves);
    result["includes"].push_back(std::move(item));
  }
  result["units"] = scan.readersOf(id).size();
  result["build"] = toJson(costs.total());
  nameUnit(context, *unit, result);
  return result;
}

Cell remarkOnCost(const json& include) {
  if (include.at("active") == false)
    return {"off here: " + include.at("condition").get<std::string>(), Style::faint};
  if (include.contains("unresolved")) return {"not found", Style::warning};
  if (!include.contains("otherRoute")) return {};
  const json& route = include.at("otherRoute");
  const json& includer = route.at(route.size() - std::min<std::size_t>(route.size(), 2));
  if (includer.value("forced", false)) return {"also from the command line", Style::faint};
  return {"also through " + std::string(baseNameOf(placeText(includer))), Style::faint};
}

void renderCost(const json& result, const Params& /*params*/, Printer& out) {
  out.text(result.at("file").get<std::string>(), Style::heading);
  if (!result.contains("unit")) {
    out.line(" is read by no unit, so it costs the build nothing.");
    return;
  }
  out.line(fmt::format(": a change rebuilds {}.", counted(result.at("units"), "unit")));
  if (result.at("includes").empty()) {
    out.line("It includes nothing.");
    return;
  }
  std::vector<std::vector<Cell>> rows;
  for (const json& include : result.at("includes")) {
    const json& saves = include.at("saves");
    rows.push_back({{std::to_string(include.at("line").get<int>()), Style::figure},
                    {include.at("name"), Style::path},
                    {groupedDigits(include.at("pulls").at("files")), Style::figure},
                    {humanBytes(include.at("pulls").at("codeBytes")), Style::figure},
                    {humanBytes(include.at("savesHere").at("codeBytes")), Style::figure},
                    {humanBytes(saves.at("codeBytes")), Style::figure},
                    {groupedDigits(saves.at("units")), Style::figure},
                    {percentOf(saves.at("codeBytes"), result.at("build").at("codeBytes")), Style::figure},
                    remarkOnCost(include)});
  }
  out.line().table({"line", "include", "files", "pulls", "saves here", "in the build", "units", "share", ""},
                   rows);
  out.line().line(fmt::format("Sizes are code bytes. Files, pulls and \"here\" are within the unit {}.",
                              result.at("unit").get<std::string>()),
                  Style::faint);
}

const MethodRegistration costMethod({
    .name = "cost",
    .command = "cost",
    .summary = "Show what each #include of a file pulls in and costs",
    .details = "Savings are estimated from the graph and do not add up; `what-if` measures a set of "
               "deletions exactly.",
    .examples = {"includelens cost Workload.hpp"},
    .arguments = {fileArgument("FILE", "file", "The file whose includes are weighed"), unitArgument()},
    .handle = answerCost,
    .render = renderCost,
});

}  // namespace
}  // namespace includelens

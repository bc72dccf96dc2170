#include <algorithm>

#include "graph/cost/build_costs.hpp"
#include "graph/cost/include_costs.hpp"
#include "graph/scan/module_graph.hpp"
#include "graph/support/paths.hpp"
#include "server/methods/registration.hpp"

namespace includelens {

JSON_BINDING(FileWeight){JSON_FIELDS(path, codeBytes) JSON_FIELDS_IF_SET(seconds)};

namespace {

struct CostResult : WithinUnit {
  struct Include {
    std::uint32_t line = 0;
    std::string name, path;
    bool active = false, unresolved = false;
    Size pulls;
    Saving savesHere;
    Chain otherRoute;
    std::vector<FileWeight> dearest;  ///< The largest files that it pulls in.
    Saving saves;
    std::optional<std::string> condition;
    JSON_FIELDS(line, name, path, active, pulls, savesHere, saves, dearest)
    JSON_FIELDS_IF_SET(condition, unresolved, otherRoute)
  };
  std::string file;
  std::size_t units = 0;
  std::vector<Include> includes;
  std::optional<Size> build;
  Seconds buildSeconds;
  JSON_FIELDS(file, units, includes)
  JSON_FIELDS_IF_SET(build, buildSeconds, unit, unitFile)
};

/// Returns the included file. For an inactive line that is the file it would find, or else its spelling.
std::string targetOfSite(const Scan& scan, const IncludeSite& site, const std::string& file, UnitIndex unit) {
  if (!site.targets.empty()) return scan.pathOf(site.targets.front());
  if (site.style == IncludeStyle::computed) return site.name;
  return scan.resolverFor(unit)(site.name, site.style, file).value_or(site.name);
}

CostResult answerCost(const MethodContext& context, const Params& params) {
  const Scan& scan = context.snapshot.requireScan();
  const std::string file = fileParam(context, params, "file");
  const std::optional<UnitIndex> unit = unitFor(context, params, file);
  CostResult result{withinUnit(context, unit, file), shownPath(context, file)};
  if (!unit) return result;

  const FileId id = *scan.find(file);
  const BuildCosts& costs = context.snapshot.costs(context.control);
  const std::vector<LineSaving> savings = costs.measureLinesOf(id, context.control);
  for (const IncludeCost& cost : includeCostsOf(scan, id, *unit)) {
    const IncludeSite& site = cost.site;
    CostResult::Include& include = result.includes.emplace_back(
        CostResult::Include{site.line, site.name, shownPath(context, targetOfSite(scan, site, file, *unit)),
                            site.active, site.active && site.targets.empty(), cost.pulls, cost.savesHere,
                            shown(context, cost.otherRoute), cost.largestContents});
    for (FileWeight& weight : include.dearest) weight.path = shownPath(context, weight.path);
    if (!site.active) include.condition = site.condition;
    const auto saving = std::ranges::find(savings, FileLine{id, site.line}, &LineSaving::at);
    if (saving != savings.end()) include.saves = saving->saves;
  }
  result.units = scan.modules().dependentsOf(id).size();
  result.build = costs.total();
  result.buildSeconds = context.snapshot.recordedBuildTime();
  return result;
}

Cell remarkOnCost(const CostResult::Include& include) {
  if (include.condition) return {"inactive: " + *include.condition, Style::faint};
  if (include.unresolved) return {"not found", Style::warning};
  const Chain& route = include.otherRoute;
  if (route.empty()) return {};
  const ChainStep& includer = route[route.size() - std::min<std::size_t>(route.size(), 2)];
  if (includer.forced) return {"also included by the command line", Style::faint};
  return {"also included through " + placeText(baseNameOf(includer.path), includer.line), Style::faint};
}

void renderCost(const CostResult& result, const Params& /*params*/, Printer& out) {
  out.text(result.file, Style::heading);
  if (!result.build) {
    out.line(" is read by no unit, so it costs the build nothing.");
    return;
  }
  out.line(fmt::format(": a change rebuilds {}.", counted(result.units, "unit")));
  if (result.includes.empty()) {
    out.line("It includes nothing.");
    return;
  }
  std::vector<std::vector<Cell>> rows;
  for (const CostResult::Include& include : result.includes) {
    rows.push_back({{std::to_string(include.line), Style::figure},
                    {include.name, Style::path},
                    {groupedDigits(include.pulls.files), Style::figure},
                    {costText(include.pulls), Style::figure},
                    {costText(include.savesHere), Style::figure},
                    {costText(include.saves), Style::figure},
                    {groupedDigits(include.saves.units), Style::figure},
                    {shareText(include.saves, *result.build), Style::figure},
                    remarkOnCost(include)});
  }
  out.line().table({"line", "include", "files", "pulls", "saves here", "in the build", "units", "share", ""},
                   rows);
  out.line().line("Sizes count code without comments. \"Saves\" is what deleting the line would save.",
                  Style::faint);
  if (result.build->seconds) out.line(estimatesNote(result.build->seconds), Style::faint);
  out.line(fmt::format("\"Files\", \"pulls\" and \"saves here\" are for the translation unit {}.",
                       unitText(result)),
           Style::faint);
}

const MethodRegistration<answerCost, renderCost> costMethod({
    .name = "cost",
    .command = "cost",
    .group = Method::Group::costs,
    .summary = "Show what each #include of a file pulls in and costs",
    .details = "Savings are estimated from the graph and do not add up; `what-if` measures a set of "
               "deletions exactly.",
    .examples = {"includelens cost Workload.hpp"},
    .arguments = {fileArgument("FILE", "file", "The file whose includes are measured"), unitArgument()},
    .scope = Method::Scope::oneConfiguration,
});

}  // namespace
}  // namespace includelens

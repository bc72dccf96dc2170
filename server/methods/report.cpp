#include <unordered_map>

#include <nlohmann/json.hpp>

#include "graph/cost/build_costs.hpp"
#include "graph/cost/file_profile.hpp"
#include "graph/support/paths.hpp"
#include "server/methods/conventions.hpp"
#include "server/present/report/report_page.hpp"

namespace includelens {
namespace {

using nlohmann::json;
using PlacesInReport = std::unordered_map<FileId, std::size_t>;

json profileJson(const MethodContext& context, const FileProfile& profile, const PlacesInReport& places) {
  json entrances = json::array();
  for (const Entrance& entrance : profile.entrances) {
    json chain = json::array();
    for (const FileLine& step : entrance.chain) chain.push_back({places.at(step.file), step.line});
    entrances.push_back({{"units", entrance.units}, {"chain", std::move(chain)}});
  }
  const std::string& path = context.snapshot.requireScan().pathOf(profile.file);
  return {{"path", shownPath(context, path)},
          {"external", !isWithin(context.snapshot.root(), path)},
          {"units", profile.units},
          {"codeBytes", profile.codeBytes},
          {"entrances", std::move(entrances)}};
}

json handleReport(const MethodContext& context, const Params& /*params*/) {
  const BuildCosts& costs = context.snapshot.costs(context.control);
  const Scan& scan = costs.scan();
  PlacesInReport places;
  for (const FileId file : scan.files()) places.emplace(file, places.size());
  std::size_t inexactUnits = 0;
  for (UnitIndex unit{}; unit < scan.unitCount(); ++unit) inexactUnits += scan.isExact(unit) ? 0 : 1;

  json files = json::array();
  for (const FileProfile& profile : profileFiles(scan, context.control))
    files.push_back(profileJson(context, profile, places));
  json headers = json::array();
  for (const HeaderSaving& header : costs.mostExpensiveHeaders()) {
    headers.push_back({{"file", places.at(header.file)}, {"saves", header.saves.codeBytes}});
  }
  json lines = json::array();
  for (const LineSaving& line : costs.mostExpensiveLines()) {
    lines.push_back({{"file", places.at(line.at.file)},
                     {"line", line.at.line},
                     {"target", places.at(line.target)},
                     {"saves", line.saves.codeBytes},
                     {"units", line.saves.units}});
  }
  return {{"project", baseNameOf(context.snapshot.root())},
          {"units", scan.unitCount()},
          {"inexactUnits", inexactUnits},
          {"codeBytes", costs.total().codeBytes},
          {"files", std::move(files)},
          {"headers", std::move(headers)},
          {"lines", std::move(lines)}};
}

void renderReport(const json& result, const Params& /*params*/, Printer& out) {
  out.raw(reportPage(serialised(result)));
}

const MethodRegistration reportMethod({
    .name = "report",
    .command = "report",
    .summary = "Write one HTML page with the most expensive headers and lines",
    .details =
        "The page has sortable, searchable tables, a treemap of the build, and the chains by which each "
        "file gets in. It loads nothing else, so it can be mailed or kept as a CI artifact.",
    .examples = {"includelens report -o includes.html"},
    .arguments = {{.name = "-o,--output",
                   .param = "output",
                   .kind = Argument::Kind::outputFile,
                   .help = "Write the page to this file"}},
    .handle = handleReport,
    .render = renderReport,
});

}  // namespace
}  // namespace includelens

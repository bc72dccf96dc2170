#include <algorithm>

#include <nlohmann/json.hpp>

#include "server/methods/conventions.hpp"

namespace includelens {
namespace {

using nlohmann::json;

json answerUnits(const MethodContext& context, const Params& params) {
  const std::string file = fileParam(context, params, "file");
  json result = {{"file", shownPath(context, file)}, {"total", 0}, {"units", json::array()}};
  const std::optional<UnitIndex> current = unitFor(context, params, file);
  if (!current) return result;

  const Scan& scan = context.snapshot.requireScan();
  const std::span<const UnitIndex> readers = scan.readersOf(*scan.find(file));
  std::vector<UnitIndex> units(readers.begin(), readers.end());
  std::ranges::stable_partition(units, [&](UnitIndex unit) { return unit == *current; });
  units.resize(std::min(units.size(), params.limit()));
  for (const UnitIndex unit : units) {
    result["units"].push_back({{"id", scan.database().entries[unit].id},
                               {"file", shownPath(context, scan.sourceOf(unit))},
                               {"exact", scan.isExact(unit)},
                               {"default", unit == *current}});
  }
  result["total"] = readers.size();
  nameUnit(context, *current, result);
  return result;
}

void renderUnits(const json& result, const Params& /*params*/, Printer& out) {
  if (result.at("total") == 0) out.note("No unit reads " + result.at("file").get<std::string>() + ".");
  for (const json& unit : result.at("units")) {
    out.text(unit.at("id").get<std::string>(), Style::path);
    out.text(unit.at("default") == true ? "  default" : "", Style::good);
    out.line(unit.at("exact") == true ? "" : "  inexact", Style::warning);
  }
}

const MethodRegistration unitsMethod({
    .name = "units",
    .command = "units",
    .summary = "List the units within which a header can be answered",
    .details = "The first is the one used when --unit is not given.",
    .examples = {"includelens units Layer.hpp"},
    .arguments = {fileArgument("FILE", "file", "The header"), limitArgument("List only this many units")},
    .handle = answerUnits,
    .render = renderUnits,
});

}  // namespace
}  // namespace includelens

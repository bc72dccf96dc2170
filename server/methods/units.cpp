#include "server/methods/units.hpp"

#include <algorithm>

#include "server/methods/registration.hpp"

namespace includelens {
namespace {

UnitsResult answerUnits(const MethodContext& context, const Params& params) {
  const std::string file = fileParam(context, params, "file");
  const std::optional<UnitIndex> current = unitFor(context, params, file);
  UnitsResult result{withinUnit(context, current, file), shownPath(context, file)};
  if (!current) return result;

  const Scan& scan = context.snapshot.requireScan();
  const std::span<const UnitIndex> readers = scan.readersOf(*scan.find(file));
  std::vector<UnitIndex> units(readers.begin(), readers.end());
  std::ranges::stable_partition(units, [&](UnitIndex unit) { return unit == *current; });
  for (const UnitIndex unit : firstOf(std::move(units), params.limit())) {
    const auto [id, source] = withinUnit(context, unit, file);
    result.units.push_back(
        {id, source, scan.isExact(unit), unit == *current, scan.database().entries[unit].configuration});
  }
  result.total = readers.size();
  return result;
}

void renderUnits(const UnitsResult& result, const Params& /*params*/, Printer& out) {
  if (result.total == 0) out.note("No unit reads " + result.file + ".");
  for (const UnitsResult::Reader& unit : result.units) {
    out.text(unitText({unit.id, unit.file}), Style::path);
    if (!unit.id.ends_with(unit.configuration)) out.text("  in " + unit.configuration);
    out.text(unit.default_ ? "  default" : "", Style::good);
    out.line(unit.exact ? "" : "  inexact", Style::warning);
  }
}

const MethodRegistration<answerUnits, renderUnits> unitsMethod({
    .name = "units",
    .command = "units",
    .group = Method::Group::includes,
    .summary = "List the translation units that read a header",
    .details = "The first is the one used when --unit is not given.",
    .examples = {"includelens units Layer.hpp"},
    .arguments = {fileArgument("FILE", "file", "The header"), limitArgument("List only this many units")},
});

}  // namespace
}  // namespace includelens

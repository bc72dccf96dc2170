#include "graph/verify/verify.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "server/methods/conventions.hpp"

namespace includelens {
namespace {

using nlohmann::json;

json answerVerify(const MethodContext& context, const Params& params) {
  const Scan& scan = context.snapshot.requireScan();
  const std::size_t sample = params.optionalCount("sample").value_or(SIZE_MAX);
  if (sample == 0) throw InputError("'sample' must be at least 1");
  const auto shownPaths = [&](const std::vector<std::string>& paths) {
    json shown = json::array();
    for (const std::string& path : paths) shown.push_back(shownPath(context, path));
    return shown;
  };

  const std::vector<UnitVerdict> verdicts = verifyScan(scan, sample, context.control);
  json differences = json::array();
  json skipped = json::array();
  for (const UnitVerdict& verdict : verdicts) {
    json item = {{"file", shownPath(context, scan.sourceOf(verdict.unit))},
                 {"unit", scan.database().entries[verdict.unit].id}};
    if (!verdict.skippedBecause.empty()) {
      item["reason"] = verdict.skippedBecause;
      skipped.push_back(std::move(item));
    } else if (!verdict.missing.empty() || !verdict.extra.empty()) {
      item["missing"] = shownPaths(verdict.missing);
      item["extra"] = shownPaths(verdict.extra);
      differences.push_back(std::move(item));
    }
  }
  return {{"units", verdicts.size()},
          {"equal", verdicts.size() - differences.size() - skipped.size()},
          {"differences", differences},
          {"skipped", skipped}};
}

void renderVerify(const json& result, const Params& /*params*/, Printer& out) {
  const json& differences = result.at("differences");
  const json& skipped = result.at("skipped");
  for (const json& unit : skipped) {
    out.text(unit.at("unit").get<std::string>(), Style::path).text(": ").text("skipped: ", Style::warning);
    out.line(unit.at("reason").get<std::string>());
  }
  for (const json& unit : differences) {
    out.text(unit.at("unit").get<std::string>(), Style::path).text(": ").line("differs", Style::bad);
    for (const json& path : unit.at("missing"))
      out.text("  only the compiler reads ").line(path.get<std::string>());
    for (const json& path : unit.at("extra"))
      out.text("  only includelens reads ").line(path.get<std::string>());
  }
  out.line(fmt::format("{}: {} equal, {} different, {} skipped", counted(result.at("units"), "unit"),
                       groupedDigits(result.at("equal")), groupedDigits(differences.size()),
                       groupedDigits(skipped.size())),
           !differences.empty() ? Style::bad
           : skipped.empty()    ? Style::good
                                : Style::warning);
}

const MethodRegistration verifyMethod({
    .name = "verify",
    .command = "verify",
    .summary = "Compare the files that each unit reads with its real compiler",
    .details =
        "Runs each unit's own command with -E, and writes nothing. A unit whose compiler or flags may not be "
        "run is skipped with the reason. Exits with 1 if any unit differs.",
    .examples = {"includelens verify", "includelens verify --sample 50"},
    .arguments = {{"--sample", "sample", Argument::Kind::integer,
                   "Only this many units, spread over the database"}},
    .handle = answerVerify,
    .render = renderVerify,
    .exitStatus = [](const json& result) { return result.at("differences").empty() ? 0 : 1; },
});

}  // namespace
}  // namespace includelens

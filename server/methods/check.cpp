#include "graph/check/check.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "server/methods/conventions.hpp"
#include "server/methods/gate.hpp"
#include "server/present/sarif.hpp"

namespace includelens {
namespace {

using nlohmann::json;

/// A gate must not pass because its rules could not be read.
void requireSoundSettings(const MethodContext& context) {
  const CheckSettings& settings = context.snapshot.checkSettings();
  if (settings.problems.empty()) return;
  const Problem& problem = settings.problems.front();
  throw InputError(fmt::format("{}: {}", placeText(toJson(context, problem)), problem.message));
}

json answerCheck(const MethodContext& context, const Params& params) {
  params.choice("format", {"text", "sarif"});
  const Scan& scan = scanForGate(context);
  const std::string& root = context.snapshot.root();
  requireSoundSettings(context);
  json result = {
      {"root", root}, {"units", scan.unitCount()}, {"findings", json::array()}, {"warnings", json::array()}};
  for (const Finding& finding : checkProject(context.snapshot, context.control)) {
    json item = {{"rule", nameOf(finding.kind)},
                 {"file", shownPath(context, finding.at.file)},
                 {"line", finding.at.line},
                 {"message", finding.message},
                 {"chain", toJson(context, finding.chain)}};
    if (!finding.earlierChain.empty()) item["earlierChain"] = toJson(context, finding.earlierChain);
    nameUnit(context, finding.unit, item);
    result["findings"].push_back(std::move(item));
  }
  for (const Problem& problem : idleSettings(context.snapshot))
    result["warnings"].push_back(toJson(context, problem));
  return result;
}

void renderFinding(const json& finding, Printer& out) {
  out.text(placeText(finding, "file"), Style::path).text(": ").text("error: ", Style::bad);
  out.text(finding.at("message").get<std::string>());
  out.line(fmt::format(" [{}]", finding.at("rule").get<std::string>()), Style::faint);
  for (const char* key : {"earlierChain", "chain"}) {
    if (finding.contains(key)) out.text("    ").line(routeText(finding.at(key)), Style::faint);
  }
}

void renderCheck(const json& result, const Params& params, Printer& out) {
  for (const json& warning : result.at("warnings")) {
    out.note(fmt::format("{}: warning: {}", placeText(warning), warning.at("message").get<std::string>()));
  }
  if (params.optionalText("format") == "sarif") {
    out.raw(serialised(sarifOf(result))).line();
    return;
  }
  const json& findings = result.at("findings");
  for (const json& finding : findings) renderFinding(finding, out);
  out.line(fmt::format("{} in {}", findings.empty() ? "No findings" : counted(findings.size(), "finding"),
                       counted(result.at("units"), "unit")),
           findings.empty() ? Style::good : Style::bad);
}

const MethodRegistration checkMethod({
    .name = "check",
    .command = "check",
    .summary = "Find include cycles, missing guards, unresolved includes and breaches of the project's rules",
    .details =
        "Rules and size budgets are [[rule]] and [[budget]] tables in .includelens.toml. Exits with 1 if "
        "there is a finding.",
    .examples = {"includelens check", "includelens check --format sarif -o includes.sarif"},
    .arguments = {{.name = "--format",
                   .param = "format",
                   .help = "How to print the findings",
                   .choices = {"text", "sarif"}},
                  {"-o,--output", "output", Argument::Kind::outputFile, "Write to this file"}},
    .handle = answerCheck,
    .render = renderCheck,
    .exitStatus = [](const json& result) { return result.at("findings").empty() ? 0 : 1; },
});

}  // namespace
}  // namespace includelens

#include "graph/check/check.hpp"

#include "graph/project/ungenerated_files.hpp"
#include "protocol/json_text.hpp"
#include "server/methods/registration.hpp"
#include "server/present/sarif.hpp"

namespace includelens {
namespace {

CheckResult answerCheck(const MethodContext& context, const Params& params) {
  params.choice("format", {"text", "sarif"});
  const Scan& scan = scanForGate(context);
  CheckResult result{context.snapshot.root(), scan.unitCount()};
  // A gate must not pass because its rules could not be read.
  if (const std::vector<Problem>& problems = context.snapshot.checkSettings().problems; !problems.empty())
    throw InputError(problemText(shown(context, problems.front())));
  for (const Finding& finding : checkProject(context.snapshot, context.control)) {
    result.findings.push_back({withinUnit(context, finding.unit, scan.pathOf(finding.at.file)),
                               std::string(nameOf(finding.kind)), shownPath(context, finding.at.file),
                               finding.message, finding.at.line, shown(context, finding.chain),
                               shown(context, finding.earlierChain)});
  }
  for (const Problem& problem : idleSettings(context.snapshot))
    result.warnings.push_back(shown(context, problem));
  if (const auto notice = UngeneratedFiles(context.snapshot, context.control).notice())
    result.warnings.push_back(shown(context, *notice));
  return result;
}

/// "a.cpp:5 → a.h:7 → b.h"
void printChain(const Chain& chain, Printer& out) {
  std::string text;
  for (const ChainStep& step : chain)
    text += (text.empty() ? "" : " → ") + placeText(step.path, step.line) +
            (step.forced ? " (command line)" : "");
  if (!chain.empty()) out.text("    ").line(text, Style::faint);
}

void renderCheck(const CheckResult& result, const Params& params, Printer& out) {
  for (const Problem& warning : result.warnings)
    out.note(placeText(warning.path, warning.line) + ": warning: " + warning.message);
  if (params.optionalText("format") == "sarif") {
    out.raw(protocol::toText(sarifOf(result))).line();
    return;
  }
  for (const CheckResult::Finding& finding : result.findings) {
    out.text(placeText(finding.file, finding.line), Style::path).text(": ").text("error: ", Style::bad);
    out.text(finding.message).line(fmt::format(" [{}]", finding.rule), Style::faint);
    printChain(finding.earlierChain, out);
    printChain(finding.chain, out);
  }
  out.line(
      fmt::format("{} in {}", result.failed() ? counted(result.findings.size(), "finding") : "No findings",
                  counted(result.units, "unit")),
      result.failed() ? Style::bad : Style::good);
}

const MethodRegistration<answerCheck, renderCheck> checkMethod({
    .name = "check",
    .command = "check",
    .summary = "Find include and import cycles, missing guards, unresolved includes and violations of the "
               "project's rules",
    .details =
        "Rules and size budgets are [[rule]] and [[budget]] tables in .includelens.toml. Exits with 1 if "
        "there is a finding.",
    .examples = {"includelens check", "includelens check --format sarif -o includes.sarif"},
    .arguments = {{.name = "--format",
                   .param = "format",
                   .help = "How to print the findings",
                   .choices = {"text", "sarif"}},
                  outputArgument()},
});

}  // namespace
}  // namespace includelens

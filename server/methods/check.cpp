#include "graph/check/check.hpp"

#include "graph/analysis/reach/lookup.hpp"
#include "graph/check/mending.hpp"
#include "graph/check/new_findings.hpp"
#include "graph/git/ignored_files.hpp"
#include "graph/project/ungenerated_files.hpp"
#include "protocol/json_text.hpp"
#include "protocol/text_position.hpp"
#include "server/methods/advice_results.hpp"
#include "server/methods/gates.hpp"
#include "server/methods/registration.hpp"
#include "server/present/sarif.hpp"

namespace includelens {
namespace {

/// The findings of a unit that no compiler answered for would be false, such as an unresolved <vector>.
void requireCompilersOfCheckedUnits(const MethodContext& context, const Scan& scan) {
  for (const UnitIndex unit : scan.units()) {
    if (!scan.isExact(unit) &&
        !context.snapshot.checkSettings().ignore.matches(shownPath(context, scan.sourceOf(unit))))
      requireCompiler(context, unit);
  }
}

/// SARIF marks a line from its first column to its last, which it counts in UTF-16.
class LineWidths {
public:
  explicit LineWidths(const Scan& scan) : scan_(scan) {}

  std::uint32_t of(FileLine at) {
    if (file_ != at.file) {
      file_ = at.file;
      text_ = scan_.fileSystem().readTextOrEmpty(scan_.pathOf(at.file), UINT32_MAX);
      lines_.emplace(text_, protocol::PositionEncoding::utf16);
    }
    const std::uint32_t line = std::max(at.line, 1U) - 1;
    return lines_->rangeOfLines(line, line).end.character;
  }

private:
  const Scan& scan_;
  std::optional<FileId> file_;
  std::string text_;
  std::optional<protocol::LineIndex> lines_;
};

CheckResult answerCheck(const MethodContext& context, const Params& params) {
  params.choice("format", {"text", "sarif"});
  const Snapshot& snapshot = context.snapshot;
  const Scan& scan = scanForGate(context);
  requireCompilersOfCheckedUnits(context, scan);
  CheckResult result{snapshot.root(), repositoryTopOf(snapshot.disk(), snapshot.root()), scan.unitCount(),
                     countInexactUnits(scan)};
  // A gate must not pass because its rules could not be read.
  if (const std::vector<Problem>& problems = snapshot.checkSettings().problems; !problems.empty())
    throw InputError(problemText(shown(context, problems.front())));
  std::vector<Finding> findings = checkProject(snapshot, context.control);
  if (params.has("base")) {
    const BaseBuild base = baseBuildParam(context, params);
    const std::size_t all = withOneForEachInclude(findings).size();
    removeOldFindings(
        findings, scan, base.snapshot(), [&](const std::string& path) { return base.presentPathOf(path); },
        context.control);
    result.base = params.text("base");
    result.oldFindings = all - withOneForEachInclude(findings).size();
    result.caveats = caveatsOf(context, base);
  }
  if (params.flag("diff")) result.patch = patchToMend(snapshot, findings, context.control);
  result.patchBytes = bytesUnlessUtf8(result.patch.value_or(""));
  LineWidths widths(scan);
  for (const Finding& finding : withOneForEachInclude(std::move(findings))) {
    result.findings.push_back({withinUnit(context, finding.unit, scan.pathOf(finding.at.file)),
                               std::string(nameOf(finding.kind)), shownPath(context, finding.at.file),
                               finding.message, finding.at.line, widths.of(finding.at) + 1,
                               shown(context, finding.chain), shown(context, finding.earlierChain)});
    for (const FileLine line : finding.breakingLines)
      result.findings.back().breakingLines.push_back({shownPath(context, line.file), line.line});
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

std::string verdictOf(const CheckResult& result) {
  const std::string noun = result.base.empty() ? "finding" : "new finding";
  std::string verdict =
      fmt::format("{} in {}", result.failed() ? counted(result.findings.size(), noun) : "No " + noun + 's',
                  counted(result.units, "unit"));
  if (result.inexactUnits > 0)
    verdict += fmt::format(", of which {} could not be scanned exactly", groupedDigits(result.inexactUnits));
  if (result.oldFindings > 0)
    verdict += fmt::format("; {} already had {}", result.base, counted(result.oldFindings, "other finding"));
  return verdict;
}

void renderCheck(const CheckResult& result, const Params& params, Printer& out) {
  for (const Problem& warning : result.warnings)
    out.note(placeText(warning.path, warning.line) + ": warning: " + warning.message);
  for (const std::string& caveat : result.caveats) out.note("warning: " + caveat);
  if (result.patch) {
    out.raw(exactText(*result.patch, result.patchBytes));
    return out.note(verdictOf(result) +
                    (result.failed()
                         ? ". The patch mends those of missing and unused includes, where that is safe."
                         : "."));
  }
  if (params.optionalText("format") == "sarif") {
    if (result.findings.size() > maxSarifResults)
      out.note(fmt::format("warning: only the first {} are written, since GitHub rejects more",
                           counted(maxSarifResults, "finding")));
    out.raw(protocol::toText(sarifOf(result))).line();
    return;
  }
  for (const CheckResult::Finding& finding : result.findings) {
    out.text(placeText(finding.file, finding.line), Style::path).text(": ").text("error: ", Style::bad);
    out.text(finding.message).line(fmt::format(" [{}]", finding.rule), Style::faint);
    printChain(finding.earlierChain, out);
    printChain(finding.chain, out);
  }
  out.line(verdictOf(result), result.failed()           ? Style::bad
                              : result.inexactUnits > 0 ? Style::warning
                                                        : Style::good);
}

const MethodRegistration<answerCheck, renderCheck> checkMethod({
    .name = "check",
    .command = "check",
    .group = Method::Group::gates,
    .summary = "Find include and import cycles, missing guards, unresolved or miscased includes and "
               "violations of the project's rules",
    .details =
        "Rules and size budgets are [[rule]] and [[budget]] tables in .includelens.toml. Exits with 1 if "
        "there is a finding.",
    .examples = {"includelens check", "includelens check --base origin/main",
                 "includelens check --diff | git apply",
                 "includelens check --format sarif -o includes.sarif"},
    .arguments = {{.name = "--format",
                   .param = "format",
                   .help = "How to print the findings",
                   .choices = {"text", "sarif"}},
                  {"--diff", "diff", Argument::Kind::flag,
                   "Print a patch that adds the missing includes and removes the unused ones"},
                  baseArgument("Leave out the findings that this revision already had"),
                  baseDatabaseArgument(),
                  outputArgument()},
});

}  // namespace
}  // namespace includelens

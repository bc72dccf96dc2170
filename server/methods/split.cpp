// How a header's declarations are used, and the split of it that saves most.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "graph/advice/review/edit_writer.hpp"
#include "graph/advice/splitter.hpp"
#include "graph/cost/build_costs.hpp"
#include "server/methods/advice_results.hpp"
#include "server/methods/registration.hpp"
#include "server/present/obstacles.hpp"

namespace includelens {

JSON_BINDING(UsedDeclaration){JSON_FIELDS(names, line, includes, files, units)};

JSON_BINDING(FileWithNames){JSON_FIELDS(path, names)};

JSON_BINDING(InlineBodies::Function){JSON_FIELDS(name, line)};

JSON_BINDING(InlineBodies){JSON_FIELDS(functions, includes, saves)};

namespace {

constexpr std::size_t rowsShownBySplit = 20;

struct SplitResult {
  std::string header;
  std::size_t units = 0;
  std::vector<UsedDeclaration> declarations;
  std::vector<FileWithNames> dependents, parts;
  Saving saves;
  Size build;
  Seconds buildSeconds;
  std::optional<bool> verified;
  std::string summary, reason;
  std::vector<LineEdit> edits;
  std::vector<std::string> unbuiltAtRisk;
  std::vector<DownstreamChange> downstream;
  std::optional<InlineBodies> inlineBodies;
  std::optional<VerificationResult> verification;
  std::optional<std::string> patch;
  std::vector<std::uint8_t> patchBytes;
  bool listed = false;
  JSON_FIELDS(header, units, declarations, dependents, parts, saves, build, verified, edits, unbuiltAtRisk)
  JSON_FIELDS_IF_SET(summary, reason, downstream, inlineBodies, verification, patch, patchBytes, buildSeconds,
                     listed)
};

SplitResult answerSplit(const MethodContext& context, const Params& params) {
  const Snapshot& snapshot = context.snapshot;
  const SplitRequest request{scannedFileParam(context, params, "header"), params.flag("verify"),
                             params.flag("diff"), params.flag("public"),
                             params.optionalText("name").value_or("")};
  const SplitReport report = advice::splitWith(advice::AdviceIndex(snapshot, request.header, context.control),
                                               snapshot, request, context.control);
  const std::string obstacle = obstacleText(report.obstacle);
  if (!obstacle.empty() && report.obstacle != Obstacle::publicHeader)
    throw InputError(fmt::format("{} cannot be split: {}", shownPath(context, request.header), obstacle));
  SplitResult result{.header = shownPath(context, request.header),
                     .units = snapshot.scan()->readersOf(request.header).size(),
                     .declarations = report.declarations,
                     .dependents = report.dependents,
                     .parts = report.parts,
                     .saves = report.saves,
                     .build = snapshot.costs(context.control).total(),
                     .buildSeconds = snapshot.recordedBuildTime(),
                     .verified = report.verified,
                     .summary = report.summary,
                     .reason = obstacle + report.reason,
                     .edits = report.edits,
                     .unbuiltAtRisk = shown(context, report.unbuiltAtRisk),
                     .downstream = report.downstream,
                     .inlineBodies = report.inlineBodies,
                     .patchBytes = bytesUnlessUtf8(report.patch),
                     .listed = report.isListed};
  for (std::vector<FileWithNames>* files : {&result.dependents, &result.parts}) {
    for (FileWithNames& file : *files) file.path = shownPath(context, file.path);
  }
  for (LineEdit& edit : result.edits) edit.file = shownPath(context, edit.file);
  for (DownstreamChange& change : result.downstream) change.header = shownPath(context, change.header);
  if (report.verification) result.verification = verificationResultOf(context, *report.verification);
  if (request.patch) result.patch = report.patch;
  return result;
}

void renderFirstRows(const std::vector<std::string>& headings, const std::vector<std::vector<Cell>>& rows,
                     Printer& out) {
  if (rows.empty()) return;
  out.table(headings, firstOf(rows, rowsShownBySplit));
  if (rows.size() > rowsShownBySplit)
    out.line(fmt::format("and {} more; --json lists all", rows.size() - rowsShownBySplit), Style::faint);
  out.line();
}

void renderHeaderUse(const SplitResult& result, Printer& out) {
  out.text(result.header, Style::heading).line(" is read by " + counted(result.units, "unit")).line();
  std::vector<UsedDeclaration> declarations = result.declarations;
  std::ranges::stable_sort(declarations, std::greater(), &UsedDeclaration::units);
  std::vector<std::vector<Cell>> rows;
  for (const UsedDeclaration& one : declarations) {
    rows.push_back({{std::to_string(one.line), Style::figure},
                    {advice::namesText(one.names)},
                    {groupedDigits(one.files), Style::figure},
                    {groupedDigits(one.units), Style::figure},
                    {fmt::to_string(fmt::join(one.includes, " ")), Style::path}});
  }
  renderFirstRows({"Line", "Declaration", "Files using it", "Units needing it", "Includes it needs"}, rows,
                  out);
  rows.clear();
  for (const auto& [path, names] : result.dependents)
    rows.push_back({{path, Style::path}, {names.empty() ? "nothing" : advice::namesText(names)}});
  renderFirstRows({"Dependent", "Uses"}, rows, out);
}

std::vector<std::string> splitVerdict(const SplitResult& result) {
  const auto saving = [&](const Saving& saves) {
    return fmt::format("{} ({} of the build{})", savingText(saves),
                       percentOf(saves.codeBytes, result.build.codeBytes), saves.seconds ? "'s code" : "");
  };
  std::vector<std::string> lines;
  if (result.parts.empty()) {
    lines.push_back(fmt::format("No split is proposed: {}.", result.reason));
  } else if (result.edits.empty()) {
    lines = {result.summary + ".",
             fmt::format("That would save {}, but it {}: {}", saving(result.saves),
                         result.verified ? "failed verification" : "could not be verified", result.reason)};
  } else {
    std::vector<std::string> files;
    for (const LineEdit& edit : result.edits) files.push_back(edit.file);
    lines = {result.summary + ".",
             fmt::format("That changes {}, and saves {}.", counted(sortedUnique(files).size(), "file"),
                         saving(result.saves)),
             result.verification ? passedText(*result.verification)
                                 : "Add --verify to check that the program stays the same.",
             result.listed ? "The build's lists get the new header beside the old one."
                           : "If your build lists or installs its headers, add the new one there."};
    if (result.verification)
      lines.insert(lines.end() - 1, alsoTriedText(*result.verification, result.unbuiltAtRisk));
  }
  for (const DownstreamChange& change : result.downstream) lines.push_back(downstreamText(change));
  if (!result.unbuiltAtRisk.empty() && !result.verification)
    lines.push_back(unbuiltText(result.unbuiltAtRisk) + ".");
  if (const std::optional<InlineBodies>& bodies = result.inlineBodies) {
    std::vector<std::string> names;
    for (const InlineBodies::Function& function : bodies->functions) names.push_back(function.name);
    lines.push_back(fmt::format(
        "Only the bodies of inline functions need {}. Moving {} to a source file would save {}. You would "
        "have to make that edit yourself.",
        fmt::join(bodies->includes, ", "), advice::namesText(sortedUnique(names)), saving(bodies->saves)));
  }
  return lines;
}

void renderSplit(const SplitResult& result, const Params& /*params*/, Printer& out) {
  if (result.patch) {
    out.raw(exactText(*result.patch, result.patchBytes));
    for (const std::string& line : splitVerdict(result)) out.note(line);
    return;
  }
  renderHeaderUse(result, out);
  for (const std::string& line : splitVerdict(result)) out.line(line);
}

const MethodRegistration<answerSplit, renderSplit> splitMethod({
    .name = "split",
    .command = "split",
    .group = Method::Group::fasterBuild,
    .summary = "Show how a header is used, and propose the split that saves most",
    .details =
        "Moves whole declarations to a new header beside it, so that the files which do not use them stop "
        "reading their includes. Never changes your files.",
    .examples = {"includelens split src/widget.h",
                 "includelens split src/widget.h --verify --diff | git apply"},
    .arguments = {fileArgument("HEADER", "header", "The header to split"),
                  {"--verify", "verify", Argument::Kind::flag,
                   "Check that each translation unit that reads it compiles to the same code"},
                  {"--diff", "diff", Argument::Kind::flag, "Print the split as a patch for `git apply`"},
                  {"--public", "public", Argument::Kind::flag,
                   "Change public headers too, and list what their users may have to add"},
                  {"--name FILE", "name", Argument::Kind::text, "The new header's file name"}},
    .scope = Method::Scope::wholeProject,
});

}  // namespace
}  // namespace includelens

// Ranked edits that make the build read less, as a list or as a patch.
#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "graph/advice/adviser.hpp"
#include "graph/advice/review/edit_writer.hpp"
#include "graph/cost/build_costs.hpp"
#include "server/methods/advice_results.hpp"
#include "server/methods/gates.hpp"
#include "server/methods/registration.hpp"
#include "server/present/commit_message.hpp"
#include "server/present/obstacles.hpp"

namespace includelens {

JSON_ENUM(AdviceKind, "remove move narrow forwardDeclare");

JSON_BINDING(Cost){JSON_FIELDS(codeBytes, diskBytes) JSON_FIELDS_IF_SET(seconds)};

JSON_BINDING(Evidence){JSON_FIELDS(file, line, text)};

JSON_BINDING(Advice){JSON_FIELDS(id, kind, include, summary, removes, edits, saves, verified, evidence,
                                 unbuiltAtRisk) JSON_FIELDS_IF_SET(reason)};

JSON_BINDING(SplitHint){JSON_FIELDS(header, names, saves)};

JSON_BINDING(Lead){JSON_FIELDS(file, line, path, neededBy, saves)};

JSON_BINDING(KeptInclude){JSON_FIELDS(line, path, names) JSON_FIELDS_IF_SET(reason)};

namespace {

constexpr std::size_t maxDetailsShown = 6;

struct AdviseResult {
  struct Precompiled {
    std::string path, include;
    std::size_t units = 0;
    Saving saves;
    JSON_FIELDS(path, include, units, saves)
  };
  struct Total {
    std::string name;
    Saving saves;
    Size build;
    Seconds buildSeconds;
    JSON_FIELDS(name, saves, build)
    JSON_FIELDS_IF_SET(buildSeconds)
  };
  struct Commit {
    std::string id, message, patch;
    std::vector<std::uint8_t> patchBytes;
    JSON_FIELDS(id, message, patch)
    JSON_FIELDS_IF_SET(patchBytes)
  };

  std::vector<LineEdit> edits;
  Saving saves;
  Size build;
  std::vector<std::string> unbuiltAtRisk;
  std::vector<KeptInclude> kept;
  std::vector<Advice> advice;
  std::vector<Precompiled> precompile;
  std::vector<SplitHint> splits;
  std::vector<Lead> leads;
  std::vector<Total> configurations;
  std::optional<VerificationResult> verification;
  std::optional<std::string> patch;
  std::vector<std::uint8_t> patchBytes;
  std::optional<std::vector<Commit>> series;
  std::vector<DownstreamChange> downstream;
  std::optional<Cost> publicWouldAdd;
  Seconds buildSeconds;
  JSON_FIELDS(advice, edits, saves, build, kept, precompile, splits, leads, unbuiltAtRisk)
  JSON_FIELDS_IF_SET(configurations, verification, patch, patchBytes, series, downstream, publicWouldAdd,
                     buildSeconds)
};

AdviseResult answerAdvise(const MethodContext& context, const Params& params) {
  const Scan& scan = usableScan(context);
  AdviceRequest request{.limit = params.limit(),
                        .verify = params.flag("verify"),
                        .patch = params.flag("diff"),
                        .series = params.flag("series"),
                        .editsPublic = params.flag("public")};
  if (params.has("only")) request.only = params.texts("only");
  if (params.has("only") && request.only.empty()) throw InputError("'only' needs at least one id");
  if (params.has("file")) request.file = scannedFileParam(context, params, "file");
  if (params.has("line") && !request.file) throw InputError("'line' needs 'file'");
  if (params.has("line")) request.line = params.line("line");
  request.namesHeaders = !request.file;
  request.namesSplits = !request.file && request.only.empty() && !request.patch && !request.series;
  request.namesLeads = request.namesSplits;
  const AdviceReport report = advise(context.snapshot, request, context.control);

  const Size build = context.snapshot.costs(context.control).total();
  AdviseResult result{report.edits, report.saves, build, shown(context, report.unbuiltAtRisk),
                      report.kept,  report.advice};
  const auto showFiles = [&](auto& items) {
    for (auto& item : items) item.file = shownPath(context, item.file);
  };
  showFiles(result.edits);
  for (KeptInclude& kept : result.kept) {
    kept.path = shownPath(context, kept.path);
    kept.reason += obstacleText(kept.obstacle);
  }
  for (Advice& advice : result.advice) {
    showFiles(advice.edits);
    showFiles(advice.evidence);
    advice.unbuiltAtRisk = shown(context, std::move(advice.unbuiltAtRisk));
  }
  for (const auto& [file, spelling, saves] : report.precompile)
    result.precompile.push_back({shownPath(context, file), spelling, scan.readersOf(file).size(), saves});
  for (const auto& [header, names, saves] : report.splits)
    result.splits.push_back({shownPath(context, header), names, saves});
  result.leads = report.leads;
  showFiles(result.leads);
  for (Lead& lead : result.leads) lead.path = shownPath(context, lead.path);
  for (const Saving& saves : report.savesByConfiguration) {
    const std::string& name = scan.database().configurations[result.configurations.size()].name;
    const Snapshot& part = context.snapshot.inConfiguration(name);
    result.configurations.push_back(
        {name, saves, part.costs(context.control).total(), part.recordedBuildTime()});
  }
  if (report.verification) result.verification = verificationResultOf(context, *report.verification);
  if (request.patch) result.patch = report.patch;
  result.patchBytes = bytesUnlessUtf8(report.patch);
  result.publicWouldAdd = report.publicWouldAdd;
  result.buildSeconds = context.snapshot.recordedBuildTime();
  for (const auto& [header, includes] : report.downstream)
    result.downstream.push_back({shownPath(context, header), includes});
  if (request.series) result.series.emplace();
  for (const Advice& piece : result.advice) {
    if (piece.patch.empty()) continue;
    result.series->push_back(
        {piece.id, commitMessageOf(piece, build), piece.patch, bytesUnlessUtf8(piece.patch)});
  }
  return result;
}

void renderAdvice(std::size_t number, const Advice& advice, Printer& out) {
  out.line(fmt::format("{}. {}", number, advice.summary), Style::heading);
  out.text("   " + advice.id, Style::faint)
      .text(" · saves ")
      .text(savingText(advice.saves), Style::figure)
      .text(" · ");
  if (advice.verified == false) {
    out.text("failed", Style::bad).line(": " + advice.reason);
  } else {
    // Many pieces are unverified for one reason, which the totals give once.
    out.line(advice.verified ? "verified" : "unverified", advice.verified ? Style::good : Style::warning);
  }
  for (const Evidence& evidence : firstOf(advice.evidence, maxDetailsShown))
    out.text("   ").text(placeText(evidence.file, evidence.line), Style::path).line("  " + evidence.text);
  if (advice.evidence.size() > maxDetailsShown)
    out.line(fmt::format("   and {} more", advice.evidence.size() - maxDetailsShown), Style::faint);
  if (!advice.unbuiltAtRisk.empty()) out.line("   " + unbuiltText(advice.unbuiltAtRisk), Style::warning);
  out.line();
}

void renderKept(const std::vector<KeptInclude>& kept, Printer& out) {
  std::vector<std::vector<Cell>> rows;
  for (const KeptInclude& include : kept) {
    rows.push_back(
        {{std::to_string(include.line), Style::figure},
         {include.path, Style::path},
         {include.names.empty() ? include.reason : "the file uses " + advice::namesText(include.names)}});
  }
  if (!rows.empty()) out.line().table({"Line", "Include that stays", "Reason"}, rows);
}

void renderSplitHints(const std::vector<SplitHint>& splits, Printer& out) {
  std::vector<std::vector<Cell>> rows;
  for (const auto& [header, names, saves] : splits)
    rows.push_back({{header, Style::path}, {costText(saves), Style::figure}, {advice::namesText(names)}});
  if (rows.empty()) return;
  out.line().line("Splitting these headers saves most:", Style::heading);
  out.table({"Header", "Saves, alone", "Moves"}, rows);
  out.line("`includelens split HEADER` writes the patch, and can verify it.", Style::faint);
}

void renderLeads(const std::vector<Lead>& leads, Printer& out) {
  if (!leads.empty()) out.line().line("A few declarations hold these expensive includes:", Style::heading);
  for (const Lead& lead : leads) {
    out.text(placeText(lead.file, lead.line), Style::path)
        .text("  ")
        .text(costText(lead.saves), Style::figure);
    out.line(fmt::format(" in the build for {}, {}", baseNameOf(lead.path), neededOnlyByText(lead.neededBy)));
    out.line(fmt::format("   To do without it, {}.", remedyFor(lead.neededBy)), Style::faint);
  }
}

void renderPrecompile(const AdviseResult& result, Printer& out) {
  std::vector<std::vector<Cell>> rows;
  Saving total;
  for (const AdviseResult::Precompiled& header : result.precompile) {
    total += header.saves;
    rows.push_back({{header.include, Style::path},
                    {groupedDigits(header.units), Style::figure},
                    {costText(header.saves), Style::figure}});
  }
  if (rows.empty()) return;
  out.line().line(
      fmt::format("Precompiling these headers would save parsing {} ({} of the code that the build reads):",
                  humanBytes(total.codeBytes), percentOf(total.codeBytes, result.build.codeBytes)),
      Style::heading);
  out.table({"Header", "Units", "Saves"}, rows);
  out.line("`includelens speed-up` ranks this beside unity groups, which often save more.", Style::faint);
}

void noteHeldBackAdvice(const AdviseResult& result, std::vector<std::string>& lines) {
  std::map<std::string, std::int64_t> unverified;
  for (const Advice& advice : result.advice) {
    if (!advice.verified && !advice.reason.empty()) ++unverified[advice.reason];
    if (advice.verified == false && (result.patch || result.series))
      lines.push_back(
          fmt::format("{} ({}) failed verification: {}", advice.summary, advice.id, advice.reason));
  }
  for (const auto& [reason, count] : unverified)
    lines.push_back(fmt::format("{} of advice could not be verified: {}", counted(count, "piece"), reason));
}

std::string totalSavingText(const AdviseResult& result) {
  const auto text = [](const AdviseResult::Total& total) {
    return fmt::format("{} ({} of {}{})", savingText(total.saves),
                       percentOf(total.saves.codeBytes, total.build.codeBytes), total.name,
                       total.saves.seconds ? "'s code" : "");
  };
  std::vector<std::string> parts;
  for (const AdviseResult::Total& total : result.configurations) parts.push_back(text(total));
  return parts.empty() ? text({"the build", result.saves, result.build, result.buildSeconds})
                       : fmt::format("{}", fmt::join(parts, " and "));
}

std::vector<std::string> adviceTotals(const AdviseResult& result) {
  const std::string saving = totalSavingText(result);
  std::vector<std::string> lines;
  if (result.edits.empty()) {
    lines.emplace_back(result.advice.empty() ? "No edit was found that is worth making."
                                             : "No edit could be verified.");
  } else if (const auto& checks = result.verification) {
    lines.push_back(fmt::format("Together, the verified edits save {}.", saving));
    lines.push_back(passedText(*checks));
    lines.push_back(alsoTriedText(*checks, result.unbuiltAtRisk));
  } else {
    lines.push_back(fmt::format(
        "Together, the edits save {}. Add --verify to check that the program stays the same.", saving));
  }
  if (!result.configurations.empty() && !result.advice.empty() && !result.patch && !result.series)
    lines.emplace_back("The other figures count the units of every configuration.");
  if (const std::optional<Cost>& more = result.publicWouldAdd) {
    lines.push_back(fmt::format(
        "Public headers keep their includes. --public would save {} ({}) more, before verification.",
        humanBytes(more->codeBytes), percentOf(more->codeBytes, result.build.codeBytes)));
  }
  for (const DownstreamChange& change : result.downstream) lines.push_back(downstreamText(change));
  if (!result.unbuiltAtRisk.empty() && !result.verification)
    lines.push_back(unbuiltText(result.unbuiltAtRisk) + ".");
  noteHeldBackAdvice(result, lines);
  return lines;
}

void renderAdvise(const AdviseResult& result, const Params&, Printer& out) {
  if (result.series) {
    std::size_t number = 0;
    for (const AdviseResult::Commit& commit : *result.series)
      out.raw(asMail(commit.message, exactText(commit.patch, commit.patchBytes), ++number,
                     result.series->size()));
  } else if (result.patch) {
    out.raw(exactText(*result.patch, result.patchBytes));
  }
  if (result.patch || result.series) {
    for (const std::string& line : adviceTotals(result)) out.note(line);
    return;
  }
  std::size_t number = 0;
  for (const Advice& advice : result.advice) renderAdvice(++number, advice, out);
  for (const std::string& line : adviceTotals(result)) out.line(line);
  renderKept(result.kept, out);
  renderSplitHints(result.splits, out);
  renderLeads(result.leads, out);
  renderPrecompile(result, out);
}

const MethodRegistration<answerAdvise, renderAdvise> adviseMethod({
    .name = "advise",
    .command = "advise",
    .group = Method::Group::fasterBuild,
    .summary = "Propose edits that make the build read less code",
    .details = "Removes includes, moves them to the files that need them, or replaces them by forward "
               "declarations, "
               "with the repairs that other files then need. Never changes your files.",
    .examples = {"includelens advise --limit 10", "includelens advise src/widget.h",
                 "includelens advise --verify --diff | git apply",
                 "includelens advise --verify --public --series | git am --keep-cr"},
    .arguments = {{"FILE", "file", Argument::Kind::file,
                   "Advise on this file's includes only, and say why the others stay"},
                  {"--verify", "verify", Argument::Kind::flag,
                   "Check that each affected translation unit compiles to the same code; repair or drop "
                   "the edits that fail"},
                  {"--diff", "diff", Argument::Kind::flag, "Print the edits as a patch for `git apply`"},
                  {"--series", "series", Argument::Kind::flag,
                   "Print a patch and a commit message for each piece, for `git am`"},
                  {"--public", "public", Argument::Kind::flag,
                   "Take includes out of public headers too, and list what their users may have to add"},
                  {.name = "--only ID",
                   .param = "only",
                   .help = "Give only the pieces with these ids",
                   .repeated = true,
                   .takesFollowingWords = true},
                  limitArgument("Give at most this many pieces of advice")},
    .scope = Method::Scope::wholeProject,
});

}  // namespace
}  // namespace includelens

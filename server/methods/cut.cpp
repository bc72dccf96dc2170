// The fewest project lines to remove so that a file, or most of the build, no longer sees a header.
#include "graph/analysis/cut/cut.hpp"

#include <algorithm>

#include "graph/analysis/impact/deletion.hpp"
#include "graph/cost/build_costs.hpp"
#include "server/methods/registration.hpp"

namespace includelens {
namespace {

struct CutResult : WithinUnit {
  struct Line {
    std::string file, path;
    std::uint32_t line = 0;
    JSON_FIELDS(file, line, path)
  };
  struct Option {
    std::vector<Line> remove;
    Saving saves;
    std::int64_t unitsFreed = 0;
    JSON_FIELDS(remove, saves, unitsFreed)
  };
  std::string header, from;
  std::size_t units = 0;
  std::vector<Option> cuts;
  std::optional<bool> reaches, minimum;
  JSON_FIELDS(header, units, cuts)
  JSON_FIELDS_IF_SET(from, reaches, minimum, unit, unitFile)
};

IsEditable projectFiles(const Snapshot& snapshot) {
  return [&](FileId file) { return snapshot.ownership().isProjectFile(snapshot.scan()->pathOf(file)); };
}

/// Lists the cut's lines, and measures what it saves by a rescan without them.
CutResult::Option measureCut(const MethodContext& context, Cut cut, FileId header) {
  const Scan& scan = context.snapshot.requireScan();
  std::ranges::sort(cut, {},
                    [&](FileLine at) { return std::pair(std::string_view(scan.pathOf(at.file)), at.line); });
  std::vector<CutResult::Line> lines;
  LinesByFile byFile;
  for (const FileLine at : cut) {
    byFile[scan.pathOf(at.file)].insert(at.line);
    const auto edge = std::ranges::lower_bound(scan.edges(), ScannedEdge{at.file, at.line});
    lines.push_back({shownPath(context, at.file), shownPath(context, edge->to), at.line});
  }
  const auto [after, saves] = deleteIncludes(context.snapshot, byFile, context.control);
  return {std::move(lines), saves, std::ssize(scan.readersOf(header)) - std::ssize(after->readersOf(header))};
}

CutResult cutFromFile(const MethodContext& context, const Params& params, FileId header) {
  const Scan& scan = context.snapshot.requireScan();
  const FileId from = scannedFileParam(context, params, "from");
  if (from == header) throw InputError("The header and the --from file are the same.");
  const std::string& path = scan.pathOf(from);
  const std::optional<UnitIndex> usual = unitFor(context, params, path);
  const Explanation reach = explainReach(context.snapshot, path, scan.pathOf(header),
                                         unitParam(context, params, path), context.control, usual);
  const UnitIndex unit = reach.unit.value_or(*usual);
  const MinimumCuts found = minimumCuts(scan.graphOf(unit), from, header, projectFiles(context.snapshot));

  CutResult result{withinUnit(context, unit)};
  result.from = shownPath(context, from);
  result.reaches = found.cuts.empty() || !found.cuts[0].empty();
  result.minimum = found.proven;
  for (const Cut& cut : found.cuts) {
    if (!cut.empty()) result.cuts.push_back(measureCut(context, cut, header));
  }
  std::ranges::stable_sort(result.cuts, std::greater(), [](const auto& cut) { return cut.saves.codeBytes; });
  return result;
}

CutResult cutFromBuild(const MethodContext& context, FileId header) {
  const Scan& scan = context.snapshot.requireScan();
  const BuildCosts& costs = context.snapshot.costs(context.control);
  const std::span<const UnitIndex> readers = scan.readersOf(header);
  const BuildCutQuery query{.header = header,
                            .units = readers.size(),
                            .graphOf = [&](std::size_t reader) { return scan.graphOf(readers[reader]); },
                            .isEditable = projectFiles(context.snapshot),
                            .worthOf = [&](FileLine line) { return costs.ofLine(line).codeBytes; }};
  CutResult result;
  for (const BuildCut& cut : bestCuts(query, context.control))
    result.cuts.push_back(measureCut(context, cut.lines, header));
  return result;
}

CutResult answerCut(const MethodContext& context, const Params& params) {
  const FileId header = scannedFileParam(context, params, "header");
  if (params.has("unit") && !params.has("from"))
    throw InputError("--unit can only be used together with --from.");
  CutResult result =
      params.has("from") ? cutFromFile(context, params, header) : cutFromBuild(context, header);
  result.header = shownPath(context, header);
  result.units = context.snapshot.requireScan().readersOf(header).size();
  return result;
}

std::string whyNoCut(const CutResult& result) {
  if (result.from.empty())
    return fmt::format("No set of up to three project lines removes {} from any unit.", result.header);
  if (result.reaches == false) return fmt::format("{} does not see {}.", result.from, result.header);
  return fmt::format("{} sees {} through the command line or through lines outside the project.", result.from,
                     result.header);
}

void renderCut(const CutResult& result, const Params&, Printer& out) {
  if (result.cuts.empty()) {
    out.line(whyNoCut(result));
    return;
  }
  out.text(result.header, Style::path).line(" is read by " + counted(result.units, "unit"));
  if (!result.from.empty())
    out.line(fmt::format("To stop {} from seeing it, in the unit {}:", result.from, result.unitFile));
  for (const CutResult::Option& cut : result.cuts) {
    out.line().text("Remove " + counted(std::ssize(cut.remove), "line"), Style::heading);
    out.line(fmt::format(": takes it out of {}, and saves {}", counted(cut.unitsFreed, "unit"),
                         savingText(cut.saves)));
    for (const CutResult::Line& line : cut.remove)
      out.text("  ")
          .text(placeText(line.file, line.line), Style::path)
          .line("  includes " + line.path, Style::faint);
  }
  if (result.minimum == false) out.note("The search reached its limit, so a smaller cut may exist.");
  out.note("The code may not compile after a cut. `includelens advise` proposes edits with their repairs.");
}

const MethodRegistration<answerCut, renderCut> cutMethod({
    .name = "cut",
    .command = "cut",
    .group = Method::Group::costs,
    .summary = "Find the fewest lines to remove so that a header is no longer seen",
    .details = "With --from, a minimum cut between that file and the header, within one translation "
               "unit. Without it, the one, two and three project lines that remove the header from the "
               "most units.",
    .examples = {"includelens cut iostream", "includelens cut iostream --from src/main.cpp"},
    .arguments = {fileArgument("HEADER", "header", "The header to get rid of"),
                  {"--from", "from", Argument::Kind::file, "The file that should no longer see the header"},
                  unitArgument()},
    .scope = Method::Scope::oneConfiguration,
});

}  // namespace
}  // namespace includelens

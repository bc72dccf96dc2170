// The fewest project lines to remove so that a file, or most of the build, no longer sees a header.
#include "graph/analysis/cut/cut.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "graph/analysis/impact/deletion.hpp"
#include "graph/cost/build_costs.hpp"
#include "server/methods/conventions.hpp"

namespace includelens {
namespace {

using nlohmann::json;

IsEditable projectFiles(const Snapshot& snapshot) {
  return [&](FileId file) { return snapshot.ownership().isProjectFile(snapshot.scan()->pathOf(file)); };
}

/// Its lines, and what a rescan without them saves.
json cutJson(const MethodContext& context, Cut cut, FileId header) {
  const Scan& scan = context.snapshot.requireScan();
  std::ranges::sort(cut, {},
                    [&](FileLine at) { return std::pair(std::string_view(scan.pathOf(at.file)), at.line); });
  json lines = json::array();
  LinesByFile byFile;
  for (const FileLine at : cut) {
    byFile[scan.pathOf(at.file)].insert(at.line);
    const auto edge = std::ranges::lower_bound(scan.edges(), ScannedEdge{at.file, at.line});
    lines.push_back(
        {{"file", shownPath(context, at.file)}, {"line", at.line}, {"path", shownPath(context, edge->to)}});
  }
  const auto [after, saves] = deleteIncludes(context.snapshot, byFile, context.control);
  const std::size_t readersLeft = after->find(scan.pathOf(header)) ? after->readersOf(header).size() : 0;
  return {{"remove", std::move(lines)},
          {"saves", toJson(saves)},
          {"unitsFreed", std::ssize(scan.readersOf(header)) - static_cast<std::int64_t>(readersLeft)}};
}

void cutFromFile(const MethodContext& context, const Params& params, FileId header, json& result) {
  const Scan& scan = context.snapshot.requireScan();
  const FileId from = scannedFileParam(context, params, "from");
  if (from == header) throw InputError("The header and the file to free of it are the same.");
  const std::string& path = scan.pathOf(from);
  const std::optional<UnitIndex> usual = unitFor(context, params, path);
  const Explanation reach = explainReach(context.snapshot, path, scan.pathOf(header),
                                         unitParam(context, params, path), context.control, usual);
  const UnitIndex unit = reach.unit.value_or(*usual);
  result["from"] = shownPath(context, from);
  nameUnit(context, unit, result);

  const MinimumCuts found = minimumCuts(scan.graphOf(unit), from, header, projectFiles(context.snapshot));
  result["reaches"] = found.cuts.empty() || !found.cuts[0].empty();
  result["minimum"] = found.proven;
  json& cuts = result["cuts"];
  for (const Cut& cut : found.cuts) {
    if (!cut.empty()) cuts.push_back(cutJson(context, cut, header));
  }
  if (cuts.size() == 2 && cuts[0]["saves"]["codeBytes"] < cuts[1]["saves"]["codeBytes"])
    cuts[0].swap(cuts[1]);
}

void cutFromBuild(const MethodContext& context, FileId header, json& result) {
  const Scan& scan = context.snapshot.requireScan();
  const BuildCosts& costs = context.snapshot.costs(context.control);
  const std::span<const UnitIndex> readers = scan.readersOf(header);
  const BuildCutQuery query{.header = header,
                            .units = readers.size(),
                            .graphOf = [&](std::size_t reader) { return scan.graphOf(readers[reader]); },
                            .isEditable = projectFiles(context.snapshot),
                            .worthOf = [&](FileLine line) { return costs.ofLine(line).codeBytes; }};
  for (const BuildCut& cut : bestCuts(query, context.control))
    result["cuts"].push_back(cutJson(context, cut.lines, header));
}

json handleCut(const MethodContext& context, const Params& params) {
  const Scan& scan = context.snapshot.requireScan();
  const FileId header = scannedFileParam(context, params, "header");
  json result = {{"header", shownPath(context, header)},
                 {"units", scan.readersOf(header).size()},
                 {"cuts", json::array()}};
  if (params.has("from")) {
    cutFromFile(context, params, header, result);
  } else if (params.has("unit")) {
    throw InputError("A unit can only be chosen together with the file to free (--from).");
  } else {
    cutFromBuild(context, header, result);
  }
  return result;
}

std::string whyNoCut(const json& result) {
  const std::string header = result["header"];
  if (!result.contains("from")) return fmt::format("No three project lines free any unit of {}.", header);
  const std::string from = result["from"];
  if (!result["reaches"]) return fmt::format("{} does not see {}.", from, header);
  return fmt::format("{} sees {} through the command line or through lines outside the project.", from,
                     header);
}

void renderCut(const json& result, const Params&, Printer& out) {
  if (result["cuts"].empty()) {
    out.line(whyNoCut(result));
    return;
  }
  out.text(result["header"].get<std::string>(), Style::path)
      .line(" is read by " + counted(result["units"], "unit"));
  if (result.contains("from")) {
    out.line(fmt::format("To free {} of it, within {}:", result["from"].get<std::string>(),
                         result["unitFile"].get<std::string>()));
  }
  for (const json& cut : result["cuts"]) {
    out.line().text("Remove " + counted(std::ssize(cut["remove"]), "line"), Style::heading);
    out.line(
        fmt::format(": frees {}, saves {}", counted(cut["unitsFreed"], "unit"), savingText(cut["saves"])));
    for (const json& line : cut["remove"]) {
      out.text("  ")
          .text(placeText(line, "file"), Style::path)
          .line("  includes " + line["path"].get<std::string>(), Style::faint);
    }
  }
  if (!result.value("minimum", true)) out.note("The search was cut short, so fewer lines may do.");
  out.note("A cut need not compile: `includelens advise` gives edits with their repairs.");
}

const MethodRegistration cutMethod({
    .name = "cut",
    .command = "cut",
    .summary = "Find the fewest lines to remove so that a header is no longer seen",
    .details =
        "With --from, a minimum cut between that file and the header, within one unit. Without it, the "
        "one, two and three project lines that free the most units of the header.",
    .examples = {"includelens cut iostream", "includelens cut iostream --from src/main.cpp"},
    .arguments = {fileArgument("HEADER", "header", "The header to get rid of"),
                  {.name = "--from",
                   .param = "from",
                   .kind = Argument::Kind::file,
                   .help = "The file that is no longer to see it"},
                  unitArgument()},
    .handle = handleCut,
    .render = renderCut,
});

}  // namespace
}  // namespace includelens

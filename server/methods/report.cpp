#include <unordered_map>

#include "graph/analysis/impact/hotspots.hpp"
#include "graph/analysis/reach/lookup.hpp"
#include "graph/cost/build_costs.hpp"
#include "graph/cost/file_profile.hpp"
#include "graph/support/paths.hpp"
#include "protocol/json_text.hpp"
#include "server/methods/gates.hpp"
#include "server/methods/registration.hpp"
#include "server/methods/speed_up.hpp"
#include "server/present/report/report_page.hpp"

namespace includelens {
namespace {

/// Files are given by their positions in `files`, which keeps the page small.
struct ReportResult {
  struct Way {
    std::size_t units = 0, unitsOfChain = 0;
    std::vector<std::pair<std::size_t, std::uint32_t>> chain;
    JSON_FIELDS(units, unitsOfChain, chain)
  };
  struct File {
    std::string path;
    bool external = false;
    std::size_t units = 0;
    std::int64_t codeBytes = 0, chargedBytes = 0;
    std::vector<Way> entrances;
    JSON_FIELDS(path, external, units, codeBytes, chargedBytes, entrances)
  };
  struct Header {
    std::size_t file = 0;
    std::int64_t saves = 0;
    Seconds seconds;
    JSON_FIELDS(file, saves)
    JSON_FIELDS_IF_SET(seconds)
  };
  struct Line {
    std::size_t file = 0, line = 0, target = 0;
    std::int64_t saves = 0, units = 0;
    Seconds seconds;
    JSON_FIELDS(file, line, target, saves, units)
    JSON_FIELDS_IF_SET(seconds)
  };
  struct Rebuilds {
    std::size_t file = 0, commits = 0;
    std::int64_t codeBytes = 0;
    Seconds seconds;
    JSON_FIELDS(file, commits, codeBytes)
    JSON_FIELDS_IF_SET(seconds)
  };
  struct Step {
    std::string summary, command;
    Saving saves;
    JSON_FIELDS(summary, command, saves)
  };
  std::string project;
  std::size_t units = 0, inexactUnits = 0;
  std::int64_t codeBytes = 0;
  std::vector<File> files;
  std::vector<Header> headers;
  std::vector<Line> lines;
  std::string configuration;
  Seconds seconds, buildSeconds;
  std::size_t commits = 0;
  std::vector<Rebuilds> hotspots;
  std::vector<std::string> historyCaveats;
  std::vector<Step> steps;
  std::string whyNoSteps;
  JSON_FIELDS(project, units, inexactUnits, codeBytes, files, headers, lines, steps)
  JSON_FIELDS_IF_SET(configuration, seconds, buildSeconds, commits, hotspots, historyCaveats, whyNoSteps)
};

void addSteps(const MethodContext& context, ReportResult& result) {
  constexpr std::size_t maxSteps = 3;
  try {
    for (const SpeedUpStep& step : firstOf(stepsByCommand(context), maxSteps))
      result.steps.push_back({step.summary, step.command, step.saves});
  } catch (const InputError& error) {
    // A mistake in the settings for advice leaves the rest of the report true.
    result.whyNoSteps = fmt::format("No steps could be worked out: {}", error.what());
  }
}

ReportResult answerReport(const MethodContext& context, const Params& /*params*/) {
  usableScan(context);
  const BuildCosts& costs = context.snapshot.costs(context.control);
  const Scan& scan = costs.scan();
  const std::string& root = context.snapshot.root();
  const Ownership& ownership = context.snapshot.ownership();
  std::unordered_map<FileId, std::size_t> places;
  for (const FileId file : scan.files()) places.emplace(file, places.size());

  ReportResult result{std::string(baseNameOf(root)), scan.unitCount(), countInexactUnits(scan),
                      costs.total().codeBytes};
  if (scan.unitCount() > 0) result.configuration = scan.database().entries.front().configuration;
  for (const FileProfile& profile : profileFiles(scan, ownership, context.control)) {
    const std::string& path = scan.pathOf(profile.file);
    result.files.push_back({shownPath(context, path), ownership.ownerOf(path) == Owner::external,
                            profile.units, profile.codeBytes, profile.chargedBytes});
    for (const Entrance& entrance : profile.entrances) {
      ReportResult::Way& way = result.files.back().entrances.emplace_back(
          ReportResult::Way{entrance.units, entrance.unitsOfChain});
      for (const FileLine step : entrance.chain) way.chain.emplace_back(places.at(step.file), step.line);
    }
  }
  for (const HeaderSaving& header : costs.mostExpensiveHeaders())
    result.headers.push_back({places.at(header.file), header.saves.codeBytes, header.saves.seconds});
  for (const auto& [at, target, saves] : costs.mostExpensiveLines())
    result.lines.push_back(
        {places.at(at.file), at.line, places.at(target), saves.codeBytes, saves.units, saves.seconds});
  result.seconds = costs.total().seconds;
  result.buildSeconds = context.snapshot.recordedBuildTime();
  const ChangeHistory history = context.snapshot.readHistory(context.control);
  result.commits = history.commits;
  for (const Hotspot& hotspot : findHotspots(costs, history))
    result.hotspots.push_back(
        {places.at(hotspot.file), hotspot.commits, hotspot.total.codeBytes, hotspot.total.seconds});
  result.historyCaveats = history.caveats();
  addSteps(context, result);
  return result;
}

void renderReport(const ReportResult& result, const Params& /*params*/, Printer& out) {
  out.raw(reportPage(protocol::toText(result)));
}

const MethodRegistration<answerReport, renderReport> reportMethod({
    .name = "report",
    .command = "report",
    .group = Method::Group::costs,
    .summary = "Write one HTML page with the best steps, and the most expensive headers and lines",
    .details =
        "The page has sortable, searchable tables, a treemap of the build, and the chains by which each "
        "file is included. It loads nothing else, so it can be mailed or kept as a CI artifact.",
    .examples = {"includelens report -o includes.html"},
    .arguments = {outputArgument()},
    .scope = Method::Scope::oneConfiguration,
});

}  // namespace
}  // namespace includelens

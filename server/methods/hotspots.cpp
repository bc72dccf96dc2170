#include "graph/analysis/impact/hotspots.hpp"

#include "graph/scan/module_graph.hpp"
#include "server/methods/gates.hpp"
#include "server/methods/registration.hpp"

namespace includelens {
namespace {

struct HotspotsResult {
  struct Header {
    std::string path;
    std::size_t commits = 0, units = 0;
    std::int64_t codeBytes = 0;
    Seconds seconds;
    JSON_FIELDS(path, commits, units, codeBytes)
    JSON_FIELDS_IF_SET(seconds)
  };
  std::size_t commits = 0;
  std::vector<Header> headers;
  std::vector<std::string> caveats;
  JSON_FIELDS(commits, headers, caveats)
};

HotspotsResult answerHotspots(const MethodContext& context, const Params& params) {
  const Snapshot& snapshot = context.snapshot;
  usableScan(context);
  const BuildCosts& costs = snapshot.costs(context.control);
  const std::string since = params.optionalText("since").value_or("");
  const ChangeHistory history = readChangeHistory(
      GitRepository(snapshot.root(), snapshot.options().untrustedFolders, context.control.stop), since);
  HotspotsResult result{history.commits};
  for (const auto& [file, commits, total] : firstOf(findHotspots(costs, history), params.limit())) {
    result.headers.push_back({shownPath(context, file), commits,
                              costs.scan().modules().dependentsOf(file).size(), total.codeBytes,
                              total.seconds});
  }
  if (since.empty() && history.commits == ChangeHistory::maxCommits)
    result.caveats.emplace_back("Only the latest commits count; --since goes further back.");
  append(result.caveats, history.caveats());
  return result;
}

void renderHotspots(const HotspotsResult& result, const Params& /*params*/, Printer& out) {
  std::vector<std::vector<Cell>> rows;
  for (const HotspotsResult::Header& header : result.headers) {
    rows.push_back({{costText({.codeBytes = header.codeBytes, .seconds = header.seconds}), Style::figure},
                    {groupedDigits(header.commits), Style::figure},
                    {groupedDigits(header.units), Style::figure},
                    {header.path, Style::path}});
  }
  const std::string commits = counted(result.commits, "commit");
  if (rows.empty()) {
    out.line(fmt::format("No header that the build reads was changed in {}.", commits));
  } else {
    out.line(fmt::format("The code that each header had rebuilt, over {}", commits), Style::heading);
    out.table({"rebuilt", "commits", "units", "header"}, rows);
    out.line().line("Each commit is charged what the header's units cost today.", Style::faint);
    if (result.headers[0].seconds) out.line(estimatesNote({}), Style::faint);
  }
  for (const std::string& caveat : result.caveats) out.line(caveat, Style::warning);
}

const MethodRegistration<answerHotspots, renderHotspots> hotspotsMethod({
    .name = "hotspots",
    .command = "hotspots",
    .group = Method::Group::costs,
    .summary = "Rank headers by the rebuilding that their changes have caused",
    .details =
        "Multiplies the commits that changed a header, following renames, by the cost of the translation "
        "units that read it.",
    .examples = {"includelens hotspots", "includelens hotspots --since '3 months ago'"},
    .arguments = {{"--since DATE", "since", Argument::Kind::text,
                   "Count the commits since this date (default: the latest 2,000)"},
                  limitArgument("Show this many (default: 15, or all with --json)")},
    .textLimit = 15,
    .scope = Method::Scope::oneConfiguration,
});

}  // namespace
}  // namespace includelens

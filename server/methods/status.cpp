

#include "graph/analysis/reach/lookup.hpp"
#include "graph/unbuilt/unbuilt_file_graph.hpp"
#include "server/methods/registration.hpp"

namespace includelens {
namespace {

struct StatusResult {
  struct Build {
    std::string name, database;
    std::size_t units = 0;
    JSON_FIELDS(name, database, units)
  };
  std::string version, root, notice, database;
  std::size_t maps = 0, files = 0, edges = 0, problemCount = 0, units = 0, inexactUnits = 0, scannedFiles = 0;
  std::vector<Origin> evidence;
  std::vector<Problem> problems;
  std::vector<Build> configurations;
  std::vector<std::string> foreignSources;
  JSON_FIELDS(version, root, evidence, maps, units, inexactUnits, files, scannedFiles, edges, problemCount,
              problems)
  JSON_FIELDS_IF_SET(database, notice, configurations, foreignSources)
};

StatusResult answerStatus(const MethodContext& context, const Params& params) {
  const Snapshot& snapshot = context.snapshot;
  const UnbuiltFileGraph& unbuilt = snapshot.unbuiltGraph(context.control);
  const std::vector<Problem> problems = snapshot.problems(context.control);
  StatusResult result{.version = INCLUDELENS_VERSION,
                      .root = snapshot.root(),
                      .notice = snapshot.approximationNotice(),
                      .maps = unbuilt.maps().mapCount(),
                      .files = knownFiles(snapshot, context.control).size(),
                      .edges = countDirectEdges(snapshot, context.control),
                      .problemCount = problems.size()};
  for (const Problem& problem : firstOf(problems, params.limit()))
    result.problems.push_back(shown(context, problem));
  if (const Scan* scan = snapshot.scan().get()) {
    result.database = shownPath(context, scan->database().path);
    result.units = scan->unitCount();
    result.inexactUnits = countInexactUnits(*scan);
    result.scannedFiles = scan->files().size();
    result.evidence.push_back(Origin::scan);
    for (const std::string& source : scan->database().foreignSources)
      result.foreignSources.push_back(shownPath(context, source));
    for (const auto& [name, database] : scan->database().configurations) {
      const std::size_t units =
          std::ranges::count(scan->database().entries, name, &CompileEntry::configuration);
      result.configurations.push_back({name, shownPath(context, database), units});
    }
  }
  if (result.maps != 0) result.evidence.push_back(Origin::map);
  if (unbuilt.coversWorkspace() && !unbuilt.tree().files().empty()) result.evidence.push_back(Origin::text);
  return result;
}

void renderStatus(const StatusResult& result, const Params& /*params*/, Printer& out) {
  const auto row = [&](std::string_view label, const std::string& value) {
    out.text(fmt::format("{:<19}", label), Style::faint).line(value);
  };
  row("Root", result.root);
  if (result.configurations.empty())
    row("Compile database", result.database.empty() ? "none" : result.database);
  for (const auto& [name, database, units] : result.configurations)
    row("Configuration", fmt::format("{}: {} from {}", name, counted(units, "unit"), database));
  row("Translation units",
      groupedDigits(result.units) +
          (result.inexactUnits != 0 ? ", " + groupedDigits(result.inexactUnits) + " inexact" : ""));
  if (!result.foreignSources.empty()) {
    row("Other languages", fmt::format("{}, such as {}", counted(result.foreignSources.size(), "source"),
                                       result.foreignSources.front()));
  }
  if (result.maps != 0 || result.database.empty()) row("Doxygen maps", groupedDigits(result.maps));
  row("Files",
      groupedDigits(result.files) +
          (result.database.empty() ? "" : ", " + groupedDigits(result.scannedFiles) + " read by units"));
  row("Direct includes", groupedDigits(result.edges));
  row("Problems", groupedDigits(result.problemCount));
  for (const Problem& problem : result.problems)
    out.text("  ").text(placeText(problem.path, problem.line), Style::path).line(": " + problem.message);
  if (const std::size_t more = result.problemCount - result.problems.size())
    out.line(fmt::format("  and {} more; --limit shows them", groupedDigits(more)), Style::faint);
}

const MethodRegistration<answerStatus, renderStatus> statusMethod({
    .name = "status",
    .command = "status",
    .group = Method::Group::setup,
    .summary = "Show what was loaded, and its problems",
    .examples = {"includelens status", "includelens status -p build/debug --json"},
    .arguments = {limitArgument("List this many problems (default: 30, or all with --json)")},
    .textLimit = 30,
    .scope = Method::Scope::wholeProject,
});

}  // namespace
}  // namespace includelens

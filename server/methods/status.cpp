#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "graph/analysis/reach/lookup.hpp"
#include "graph/unbuilt/unbuilt_file_graph.hpp"
#include "server/methods/conventions.hpp"

namespace includelens {
namespace {

using nlohmann::json;

json answerStatus(const MethodContext& context, const Params& params) {
  const Snapshot& snapshot = context.snapshot;
  const Scan* scan = snapshot.scan().get();
  const UnbuiltFileGraph& unbuilt = snapshot.unbuiltGraph(context.control);
  const std::vector<Problem> problems = snapshot.problems(context.control);
  json result = {{"version", INCLUDELENS_VERSION},
                 {"root", snapshot.root()},
                 {"evidence", json::array()},
                 {"maps", unbuilt.maps().mapCount()},
                 {"units", scan != nullptr ? scan->unitCount() : 0},
                 {"inexactUnits", scan != nullptr ? countInexactUnits(*scan) : 0},
                 {"files", knownFiles(snapshot, context.control).size()},
                 {"scannedFiles", scan != nullptr ? scan->files().size() : 0},
                 {"edges", countDirectEdges(snapshot, context.control)},
                 {"problemCount", problems.size()},
                 {"problems", json::array()}};
  for (const Problem& problem : std::span(problems).first(std::min(params.limit(), problems.size()))) {
    result["problems"].push_back(toJson(context, problem));
  }
  if (scan != nullptr) {
    result["database"] = shownPath(context, scan->database().path);
    result["evidence"].push_back("scan");
  }
  if (unbuilt.maps().mapCount() != 0) result["evidence"].push_back("map");
  if (unbuilt.coversWorkspace() && !unbuilt.tree().files().empty()) result["evidence"].push_back("text");
  if (std::string notice = snapshot.approximationNotice(); !notice.empty())
    result["notice"] = std::move(notice);
  return result;
}

void renderStatus(const json& result, const Params& /*params*/, Printer& out) {
  const auto row = [&](std::string_view label, const std::string& value) {
    out.text(fmt::format("{:<10}", label), Style::faint).line(value);
  };
  const auto figure = [&](const char* key) { return groupedDigits(result.at(key)); };
  row("Root", result.at("root"));
  row("Database", result.value("database", "none"));
  row("Units",
      figure("units") + (result.at("inexactUnits") != 0 ? ", " + figure("inexactUnits") + " inexact" : ""));
  row("Maps", figure("maps"));
  row("Files", figure("files") +
                   (result.contains("database") ? ", " + figure("scannedFiles") + " read by units" : ""));
  row("Edges", figure("edges"));
  row("Problems", figure("problemCount"));
  for (const json& problem : result.at("problems")) {
    out.text("  ")
        .text(placeText(problem), Style::path)
        .text(": ")
        .line(problem.at("message").get<std::string>());
  }
  if (const std::size_t more = result.at("problemCount").get<std::size_t>() - result.at("problems").size()) {
    out.line(fmt::format("  and {} more; --limit shows them", groupedDigits(more)), Style::faint);
  }
}

void prepareStatus(json& params, bool asJson) {
  if (!asJson) params.emplace("limit", 30);
}

const MethodRegistration statusMethod({
    .name = "status",
    .command = "status",
    .summary = "Show what was loaded, and its problems",
    .examples = {"includelens status", "includelens status -p build/debug --json"},
    .arguments = {limitArgument("List this many problems (default: 30, or all with --json)")},
    .handle = answerStatus,
    .render = renderStatus,
    .prepare = prepareStatus,
});

}  // namespace
}  // namespace includelens

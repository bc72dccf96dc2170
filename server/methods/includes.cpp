#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "server/methods/relatives.hpp"

namespace includelens {
namespace {

using nlohmann::json;

/// The lines of a scanned file that lead nowhere in this unit.
void addIdleLines(const Scan& scan, FileId file, UnitIndex unit, json& result) {
  result["inactive"] = result["unresolved"] = json::array();
  for (const IncludeSite& site : scan.includesOf(file, unit)) {
    json line = {{"line", site.line}, {"name", site.name}};
    if (!site.active) {
      line["condition"] = site.condition;
      result["inactive"].push_back(std::move(line));
    } else if (site.targets.empty()) {
      result["unresolved"].push_back(std::move(line));
    }
  }
}

json answerIncludes(const MethodContext& context, const Params& params) {
  const std::string file = fileParam(context, params, "file");
  const ReachQuery query{file, unitFor(context, params, file), params.flag("directOnly")};
  const Reach reach = includedBy(context.snapshot, query, context.control);
  json result = reachToJson(context, file, reach, params.limit());
  result["unnamed"] = reach.unnamed;
  if (query.unit) {
    const Scan& scan = context.snapshot.requireScan();
    addIdleLines(scan, *scan.find(file), *query.unit, result);
  }
  return result;
}

void renderIncludes(const json& result, const Params& params, Printer& out) {
  printRelatives(result, params, LineOwner::parent, out);
  if (const std::int64_t unnamed = result.at("unnamed")) {
    out.line(fmt::format("Its map also shows {} without a name, as system headers are drawn.",
                         counted(unnamed, "file")));
  }
  const auto lineText = [](const json& line) {
    return fmt::format("Line {}, {},", line.at("line").get<int>(), line.at("name").get<std::string>());
  };
  for (const json& line : result.value("inactive", json::array())) {
    out.line(lineText(line) + " is turned off by " + line.at("condition").get<std::string>(), Style::faint);
  }
  for (const json& line : result.value("unresolved", json::array())) {
    out.line(lineText(line) + " is not found", Style::warning);
  }
}

std::vector<Argument> includesArguments() {
  std::vector<Argument> arguments = reachArguments("The file: a path, or a unique suffix of one");
  arguments.push_back(
      {"--all", "all", Argument::Kind::flag, "Unfold what files outside the project include"});
  return arguments;
}

const MethodRegistration includesMethod({
    .name = "includes",
    .command = "includes",
    .summary = "List everything that a file pulls in",
    .details = "Each file appears once, on a shortest route. A header is answered within one unit that reads "
               "it, which the answer names.",
    .examples = {"includelens includes src/main.cpp",
                 "includelens includes Layer.hpp --unit Graph.cpp --depth 2"},
    .arguments = includesArguments(),
    .handle = answerIncludes,
    .render = renderIncludes,
});

}  // namespace
}  // namespace includelens

#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "graph/cost/build_costs.hpp"
#include "graph/support/paths.hpp"
#include "server/methods/conventions.hpp"

namespace includelens {
namespace {

using nlohmann::json;

json answerTop(const MethodContext& context, const Params& params) {
  const BuildCosts& costs = context.snapshot.costs(context.control);
  std::vector<LineSaving> lines = costs.mostExpensiveLines();
  std::vector<HeaderSaving> headers = costs.mostExpensiveHeaders();
  if (params.has("header")) {
    const std::optional<FileId> only = costs.scan().find(fileParam(context, params, "header"));
    std::erase_if(lines, [&](const LineSaving& line) { return line.target != only; });
    std::erase_if(headers, [&](const HeaderSaving& header) { return header.file != only; });
  }
  lines.resize(std::min(lines.size(), params.limit()));
  headers.resize(std::min(headers.size(), params.limit()));

  json result = {{"build", toJson(costs.total())},
                 {"units", costs.scan().unitCount()},
                 {"includes", json::array()},
                 {"headers", json::array()}};
  for (const LineSaving& line : lines) {
    result["includes"].push_back({{"file", shownPath(context, line.at.file)},
                                  {"line", line.at.line},
                                  {"path", shownPath(context, line.target)},
                                  {"saves", toJson(line.saves)}});
  }
  for (const HeaderSaving& header : headers) {
    result["headers"].push_back({{"path", shownPath(context, header.file)},
                                 {"units", header.units},
                                 {"saves", toJson(header.saves)}});
  }
  return result;
}

/// What follows the last `include/`, which is how most headers are spelled.
std::string spellingOfHeader(const std::string& path) {
  constexpr std::string_view marker = "include/";
  const std::size_t at = path.rfind(marker);
  return at == std::string::npos ? std::string(baseNameOf(path)) : path.substr(at + marker.size());
}

void renderTop(const json& result, const Params& /*params*/, Printer& out) {
  const std::int64_t whole = result.at("build").at("codeBytes");
  const auto rowFor = [&](const json& saves, const json& units, std::string place) {
    return std::vector<Cell>{{humanBytes(saves.at("codeBytes")), Style::figure},
                             {percentOf(saves.at("codeBytes"), whole), Style::figure},
                             {groupedDigits(units), Style::figure},
                             {std::move(place), Style::path}};
  };
  out.line(fmt::format("The build reads {} of code in {}.", humanBytes(whole),
                       counted(result.at("units"), "unit")));

  std::vector<std::vector<Cell>> rows;
  for (const json& line : result.at("includes")) {
    rows.push_back(rowFor(line.at("saves"), line.at("saves").at("units"), placeText(line, "file")));
    rows.back().push_back({spellingOfHeader(line.at("path"))});
  }
  out.line().line("Most expensive lines: what deleting each one saves", Style::heading);
  out.table({"saves", "share", "units", "line", "includes"}, rows);

  rows.clear();
  for (const json& header : result.at("headers")) {
    rows.push_back(rowFor(header.at("saves"), header.at("units"), header.at("path")));
  }
  out.line().line("Most expensive headers: what the build saves if nothing includes them", Style::heading);
  out.table({"saves", "share", "units", "header"}, rows);
}

void prepareTop(json& params, bool asJson) {
  if (!asJson) params.emplace("limit", 15);
}

const MethodRegistration topMethod({
    .name = "top",
    .command = "top",
    .summary = "Rank #include lines and headers by what they cost the build",
    .details = "An expensive include may well be needed: `advise` looks for edits that still compile.",
    .examples = {"includelens top", "includelens top --limit 50 --json"},
    .arguments = {{"--header FILE", "header", Argument::Kind::file,
                   "Only this header, and the lines that include it"},
                  limitArgument("Show this many of each (default: 15, or all with --json)")},
    .handle = answerTop,
    .render = renderTop,
    .prepare = prepareTop,
});

}  // namespace
}  // namespace includelens

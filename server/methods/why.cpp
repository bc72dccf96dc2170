#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "server/methods/conventions.hpp"

namespace includelens {
namespace {

using nlohmann::json;

json answerWhy(const MethodContext& context, const Params& params) {
  const std::string from = fileParam(context, params, "from");
  const std::string to = fileParam(context, params, "to");
  const Explanation explanation = explainReach(context.snapshot, from, to, unitParam(context, params, from),
                                               context.control, unitFor(context, params, from));
  json chains = json::array();
  for (const Chain& route :
       std::span(explanation.routes).first(std::min(params.limit(), explanation.routes.size()))) {
    chains.push_back(toJson(context, route));
  }
  json result = {{"from", shownPath(context, from)},
                 {"to", shownPath(context, to)},
                 {"reaches", explanation.reaches ? json(*explanation.reaches) : json()},
                 {"origin", nameOf(explanation.origin)},
                 {"total", explanation.routes.size()}};
  result["chains"] = std::move(chains);
  if (explanation.unit) nameUnit(context, *explanation.unit, result);
  return result;
}

void printChainSteps(const json& chain, Printer& out) {
  out.line();
  std::string indent;
  for (const json& step : chain) {
    out.text(indent.empty() ? "" : indent + "└─ ", Style::faint).text(placeText(step), Style::path);
    out.line(step.value("forced", false) ? "  by its command line" : "", Style::faint);
    indent += indent.empty() ? " " : "   ";
  }
}

std::string scopeOfWhy(const json& result) {
  if (result.at("origin") == "map") return ", according to Doxygen's maps";
  if (result.at("origin") == "text") return ", according to text matching";
  if (!result.contains("unit")) return " in any unit";
  return result.at("unit") == result.at("from") ? ""
                                                : " within the unit " + result.at("unit").get<std::string>();
}

void renderWhy(const json& result, const Params& /*params*/, Printer& out) {
  const std::string from = result.at("from");
  const std::string to = result.at("to");
  if (result.at("reaches").is_null()) {
    out.line(fmt::format("Unknown: no route from {} to {} is known, but the evidence is partial.", from, to));
    return;
  }
  const bool reaches = result.at("reaches");
  const std::size_t total = result.at("total");
  out.text(from, Style::heading).text(reaches ? " reaches " : " does not reach ").text(to, Style::heading);
  out.line((reaches && total == 0 ? " by an unknown route" : "") + scopeOfWhy(result) + ".");
  for (const json& chain : result.at("chains")) printChainSteps(chain, out);
  if (const std::size_t more = total - result.at("chains").size()) {
    out.line().line(fmt::format("And {}; --limit {} shows all.", counted(more, "more chain"), total),
                    Style::faint);
  }
}

void prepareWhy(json& params, bool asJson) {
  if (!asJson) params.emplace("limit", 10);
}

const MethodRegistration whyMethod({
    .name = "why",
    .command = "why",
    .summary = "Show the chains of includes from a file to a header",
    .details = "There is one chain for each direct includer of TO, shortest first. All lie within one unit, "
               "which the answer names.",
    .examples = {"includelens why FillLayer.cpp iostream",
                 "includelens why Layer.hpp Types.hpp --unit Graph.cpp"},
    .arguments = {fileArgument("FROM", "from", "The file that sees the header"),
                  fileArgument("TO", "to", "The header"), unitArgument(),
                  limitArgument("Show this many chains (default: 10, or all with --json)")},
    .handle = answerWhy,
    .render = renderWhy,
    .prepare = prepareWhy,
});

}  // namespace
}  // namespace includelens

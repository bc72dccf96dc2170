#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "server/methods/conventions.hpp"

namespace includelens {
namespace {

using nlohmann::json;

json answerEdges(const MethodContext& context, const Params& params) {
  std::vector<DirectEdge> edges = directEdges(context.snapshot, context.control);
  edges.resize(std::min(edges.size(), params.limit()));
  json result = {{"edges", json::array()}};
  json& items = result["edges"];
  for (const DirectEdge& edge : edges) {
    json& item = items.emplace_back();
    item["from"] = shownPath(context, edge.from);
    item["to"] = shownPath(context, edge.to);
    item["origin"] = nameOf(edge.origin);
    if (edge.line != 0) item["line"] = edge.line;
    if (edge.line == 0 && edge.origin == Origin::scan) item["forced"] = true;
  }
  return result;
}

void renderEdges(const json& result, const Params& /*params*/, Printer& out) {
  for (const json& edge : result.at("edges")) {
    out.text(placeText(edge, "from"))
        .text(" → ", Style::faint)
        .text(edge.at("to").get<std::string>(), Style::path);
    out.line(fmt::format("  [{}]", edge.at("origin").get<std::string>()), Style::faint);
  }
}

const MethodRegistration edgesMethod({
    .name = "edges",
    .command = "edges",
    .summary = "List every direct include",
    .details = "Of Doxygen's maps, only the edges that are drawn or proved are listed.",
    .examples = {"includelens edges --maps docs/html --json"},
    .arguments = {limitArgument("List only this many edges")},
    .handle = answerEdges,
    .render = renderEdges,
});

}  // namespace
}  // namespace includelens



#include "server/methods/registration.hpp"

namespace includelens {
namespace {

struct EdgesResult {
  struct Edge {
    std::string from, to;
    Origin origin = Origin::scan;
    std::uint32_t line = 0;
    bool forced = false;
    JSON_FIELDS(from, to, origin)
    JSON_FIELDS_IF_SET(line, forced)
  };
  struct Import {
    std::string from;
    std::optional<std::string> to;
    std::uint32_t line = 0;
    std::string module;
    JSON_FIELDS(from, to, line, module)
  };
  std::vector<Edge> edges;
  std::vector<Import> imports;
  JSON_FIELDS(edges, imports)
};

EdgesResult answerEdges(const MethodContext& context, const Params& params) {
  EdgesResult result;
  for (const DirectEdge& edge : firstOf(directEdges(context.snapshot, context.control), params.limit())) {
    result.edges.push_back({shownPath(context, edge.from), shownPath(context, edge.to), edge.origin,
                            edge.line, edge.line == 0 && edge.origin == Origin::scan});
  }
  for (const auto& [from, line, module, to] : firstOf(directImports(context.snapshot), params.limit())) {
    result.imports.push_back({shownPath(context, from), std::nullopt, line, std::string(module)});
    if (!to.empty()) result.imports.back().to = shownPath(context, to);
  }
  return result;
}

void renderEdges(const EdgesResult& result, const Params& /*params*/, Printer& out) {
  for (const EdgesResult::Edge& edge : result.edges) {
    out.text(placeText(edge.from, edge.line)).text(" → ", Style::faint).text(edge.to, Style::path);
    out.line(fmt::format("  [{}]", nameInJson(edge.origin)), Style::faint);
  }
  for (const auto& [from, to, line, module] : result.imports) {
    out.text(placeText(from, line))
        .text(" → ", Style::faint)
        .text(to.value_or("no known source"), Style::path);
    out.line(fmt::format("  [import {}]", module), Style::faint);
  }
}

const MethodRegistration<answerEdges, renderEdges> edgesMethod({
    .name = "edges",
    .command = "edges",
    .group = Method::Group::scripts,
    .summary = "List every direct include and import",
    .details = "From Doxygen's maps, it lists only the edges that they draw or prove.",
    .examples = {"includelens edges --maps docs/html --json"},
    .arguments = {limitArgument("List only this many edges")},
});

}  // namespace
}  // namespace includelens

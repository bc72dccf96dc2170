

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
  std::vector<Edge> edges;
  JSON_FIELDS(edges)
};

EdgesResult answerEdges(const MethodContext& context, const Params& params) {
  EdgesResult result;
  for (const DirectEdge& edge : firstOf(directEdges(context.snapshot, context.control), params.limit())) {
    result.edges.push_back({shownPath(context, edge.from), shownPath(context, edge.to), edge.origin,
                            edge.line, edge.line == 0 && edge.origin == Origin::scan});
  }
  return result;
}

void renderEdges(const EdgesResult& result, const Params& /*params*/, Printer& out) {
  for (const EdgesResult::Edge& edge : result.edges) {
    out.text(placeText(edge.from, edge.line)).text(" → ", Style::faint).text(edge.to, Style::path);
    out.line(fmt::format("  [{}]", nameInJson(edge.origin)), Style::faint);
  }
}

const MethodRegistration<answerEdges, renderEdges> edgesMethod({
    .name = "edges",
    .command = "edges",
    .summary = "List every direct include",
    .details = "From Doxygen's maps, it lists only the edges that they draw or prove.",
    .examples = {"includelens edges --maps docs/html --json"},
    .arguments = {limitArgument("List only this many edges")},
});

}  // namespace
}  // namespace includelens

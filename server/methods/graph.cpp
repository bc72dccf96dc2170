#include <array>

#include <nlohmann/json.hpp>

#include "graph/support/paths.hpp"
#include "server/methods/conventions.hpp"
#include "server/present/diagram/graph_figure.hpp"

namespace includelens {
namespace {

using nlohmann::json;

constexpr std::size_t defaultNodesAsData = 300;
constexpr std::size_t defaultNodesDrawn = 40;

GraphKind graphKindOf(const Params& params) {
  const bool includers = params.choice("direction", {"includes", "includers"}) == "includers";
  const bool folders = params.flag("folders");
  if (int{includers} + int{folders} + int{params.has("to")} > 1) {
    throw InputError("choose one of --to, --folders and --direction includers");
  }
  if (!folders && !params.has("file")) throw InputError("name a file to draw, or ask for --folders");
  return folders            ? GraphKind::folders
         : includers        ? GraphKind::includers
         : params.has("to") ? GraphKind::why
                            : GraphKind::includes;
}

DiagramLimits diagramLimitsOf(const Params& params, GraphKind kind, bool isDrawn) {
  // Nearly every folder includes system headers, which says nothing.
  const std::string system = kind == GraphKind::folders ? params.choice("system", {"hide", "fold", "show"})
                                                        : params.choice("system", {"fold", "show", "hide"});
  const std::size_t nodes =
      params.optionalCount("limit").value_or(isDrawn ? defaultNodesDrawn : defaultNodesAsData);
  return {.system = system == "fold"   ? SystemHeaders::fold
                    : system == "show" ? SystemHeaders::show
                                       : SystemHeaders::hide,
          .depth = params.optionalCount("depth"),
          .nodes = nodes == 0 ? SIZE_MAX : nodes};
}

Diagram diagramOf(const MethodContext& context, const Params& params, GraphKind kind,
                  const DiagramLimits& limits) {
  const Snapshot& snapshot = context.snapshot;
  if (!params.has("file")) return diagramOfFolders(snapshot, "", std::nullopt, limits, context.control);
  const std::string file = fileParam(context, params, "file");
  const auto given = unitParam(context, params, file);
  if (kind == GraphKind::includers) return diagramOfIncluders(snapshot, file, given, limits, context.control);
  const auto unit = unitFor(context, params, file);
  if (kind == GraphKind::includes) return diagramOfIncludes(snapshot, file, unit, limits, context.control);
  if (kind == GraphKind::folders) return diagramOfFolders(snapshot, file, unit, limits, context.control);
  const std::string to = fileParam(context, params, "to");
  return diagramOfRoutes(snapshot, file, to, explainReach(snapshot, file, to, given, context.control, unit),
                         limits, context.control);
}

json nodeJson(const MethodContext& context, const DiagramNode& node, std::size_t id) {
  json result = {{"id", id},
                 {"path", shownPath(context, node.path)},
                 {"external", node.external},
                 {"focus", node.focus},
                 {"folded", node.folded}};
  if (node.codeBytes) result["codeBytes"] = *node.codeBytes;
  if (node.pulls) result["pulls"] = toJson(*node.pulls);
  return result;
}

json edgeJson(const DiagramEdge& edge) {
  json result = {{"from", edge.from}, {"to", edge.to}};
  if (edge.line != 0) result["line"] = edge.line;
  if (edge.forced) result["forced"] = true;
  if (edge.indirect) result["indirect"] = true;
  if (edge.saves) result["saves"] = *edge.saves;
  if (edge.count != 0) result["count"] = edge.count;
  return result;
}

std::string drawFigure(const MethodContext& context, const Figure& figure, std::string_view format) {
  if (format != "svg") return format == "dot" ? toDot(figure) : toMermaid(figure);
  const auto& scan = context.snapshot.scan();
  const std::string buildFolder(scan ? folderOf(scan->database().path) : "");
  return toSvg(figure, {.root = context.snapshot.root(), .buildFolder = buildFolder}, context.control);
}

json handleGraph(const MethodContext& context, const Params& params) {
  const std::string format = params.choice("format", {"json", "dot", "mermaid", "svg"});
  const GraphKind kind = graphKindOf(params);
  const Diagram diagram = diagramOf(context, params, kind, diagramLimitsOf(params, kind, format != "json"));

  json result = {
      {"kind", std::array{"includes", "includers", "why", "folders"}[static_cast<std::size_t>(kind)]},
      {"origin", nameOf(diagram.origin)},
      {"complete", diagram.complete},
      {"omitted", diagram.omitted},
      {"nodes", json::array()},
      {"edges", json::array()}};
  if (diagram.unit) nameUnit(context, *diagram.unit, result);
  if (kind == GraphKind::why) result["reaches"] = diagram.reaches ? json(*diagram.reaches) : json();
  for (std::size_t id = 0; id < diagram.nodes.size(); ++id)
    result["nodes"].push_back(nodeJson(context, diagram.nodes[id], id));
  for (const DiagramEdge& edge : diagram.edges) result["edges"].push_back(edgeJson(edge));
  if (format != "json")
    result["text"] = drawFigure(context, figureOf(context.snapshot, diagram, kind), format);
  return result;
}

void prepareGraph(json& params, bool asJson) {
  const std::string output = params.value("output", "");
  if (asJson || params.contains("format")) return;
  params["format"] = output.ends_with(".svg") ? "svg" : output.ends_with(".mmd") ? "mermaid" : "dot";
}

void renderGraph(const json& result, const Params& /*params*/, Printer& out) {
  out.raw(result.at("text").get_ref<const std::string&>());
  if (const std::int64_t omitted = result.at("omitted"); omitted > 0) {
    out.note(counted(omitted, "node") + " left out; --limit and --depth set how much is drawn.");
  }
}

const MethodRegistration graphMethod({
    .name = "graph",
    .command = "graph",
    .summary = "Draw a file's includes, the routes to a header, or the folders",
    .details =
        "Prints DOT, Mermaid or SVG; SVG needs Graphviz. With a compile database, darker files pull in "
        "more code, and thicker lines save more when deleted.",
    .examples = {"includelens graph main.cpp -o main.svg",
                 "includelens graph main.cpp --to regex --format mermaid",
                 "includelens graph Types.hpp --direction includers --depth 2",
                 "includelens graph --folders | dot -Tpdf > folders.pdf"},
    .arguments =
        {{.name = "FILE", .param = "file", .kind = Argument::Kind::file, .help = "The file to start from"},
         {.name = "--to",
          .param = "to",
          .kind = Argument::Kind::file,
          .help = "Draw only the routes to this header"},
         {.name = "--direction",
          .param = "direction",
          .help = "What FILE pulls in (the default), or what pulls it in",
          .choices = {"includes", "includers"}},
         {.name = "--folders",
          .param = "folders",
          .kind = Argument::Kind::flag,
          .help = "Draw folders: the whole project's, or those that FILE pulls in"},
         {.name = "--format",
          .param = "format",
          .help = "The default is dot, unless the output file ends in .svg or .mmd",
          .choices = {"dot", "mermaid", "svg"}},
         {.name = "--system",
          .param = "system",
          .help = "System headers: only those that the project includes, all, or none",
          .choices = {"fold", "show", "hide"}},
         {.name = "--depth",
          .param = "depth",
          .kind = Argument::Kind::integer,
          .help = "Most steps from FILE; with --folders, levels of folders"},
         limitArgument("Most nodes, nearest first; 40 by default, and 0 for all"),
         unitArgument(),
         {.name = "-o,--output",
          .param = "output",
          .kind = Argument::Kind::outputFile,
          .help = "Write the graph to this file"}},
    .handle = handleGraph,
    .render = renderGraph,
    .prepare = prepareGraph,
});

}  // namespace
}  // namespace includelens

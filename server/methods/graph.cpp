#include "graph/support/paths.hpp"
#include "graph/support/platform/terminal.hpp"
#include "server/methods/registration.hpp"
#include "server/present/diagram/graph_figure.hpp"

namespace includelens {

JSON_ENUM(GraphKind, "includes includers why folders");

JSON_BINDING(UnfoundInclude){JSON_FIELDS(line, name)};

JSON_BINDING(DiagramEdge){JSON_FIELDS(from, to)
                              JSON_FIELDS_IF_SET(line, forced, indirect, saves, count, module)};

namespace {

constexpr std::size_t defaultNodesAsData = 300;
constexpr std::size_t defaultNodesDrawn = 40;

struct GraphResult : WithinUnit {
  struct Node : DiagramNode {
    std::size_t id = 0;
    JSON_FIELDS(id, path, external, focus, folded)
    JSON_FIELDS_IF_SET(codeBytes, pulls, missing, unresolved)
  };
  GraphKind kind = GraphKind::includes;
  Origin origin = Origin::scan;
  bool complete = true;
  std::size_t omitted = 0;
  std::vector<DiagramEdge> edges;
  std::vector<Node> nodes;
  std::optional<std::optional<bool>> reaches;  ///< Only a `why` graph has it; it is null if unknown.
  std::string text;
  std::vector<std::uint8_t> bytes;  ///< A PNG or PDF is no text.
  JSON_FIELDS(kind, origin, complete, omitted, nodes, edges)
  JSON_FIELDS_IF_SET(reaches, text, bytes, unit, unitFile)
};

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
  if (kind == GraphKind::includers)
    return diagramAround(snapshot, file, given, Direction::includers, limits, context.control);
  const auto unit = unitFor(context, params, file);
  if (kind == GraphKind::includes)
    return diagramAround(snapshot, file, unit, Direction::includes, limits, context.control);
  if (kind == GraphKind::folders) return diagramOfFolders(snapshot, file, unit, limits, context.control);
  const std::string to = fileParam(context, params, "to");
  return diagramOfRoutes(snapshot, file, to, explainReach(snapshot, file, to, given, context.control, unit),
                         limits, context.control);
}

std::string drawFigure(const MethodContext& context, const Figure& figure, std::string_view format) {
  if (isAmong(format, "dot mermaid")) return format == "dot" ? toDot(figure) : toMermaid(figure);
  const auto& scan = context.snapshot.scan();
  TrustPolicy policy{.root = context.snapshot.root()};
  if (scan) policy.buildFolders = scan->database().folders();
  append(policy.buildFolders, context.snapshot.options().untrustedFolders);
  return toPicture(figure, format, policy, context.control);
}

bool isBinary(std::string_view format) { return isAmong(format, "png pdf"); }

GraphResult answerGraph(const MethodContext& context, const Params& params) {
  const std::string format = params.choice("format", {"json", "dot", "mermaid", "svg", "png", "pdf"});
  const GraphKind kind = graphKindOf(params);
  const Diagram diagram = diagramOf(context, params, kind, diagramLimitsOf(params, kind, format != "json"));

  GraphResult result{withinUnit(context, diagram.unit),
                     kind,
                     diagram.origin,
                     diagram.complete,
                     diagram.omitted,
                     diagram.edges};
  if (kind == GraphKind::why) result.reaches.emplace(diagram.reaches);
  for (const DiagramNode& node : diagram.nodes) {
    result.nodes.push_back({node, result.nodes.size()});
    result.nodes.back().path = shownPath(context, node.path);
  }
  if (format == "json") return result;
  std::string drawn = drawFigure(context, figureOf(context.snapshot, diagram, kind), format);
  if (isBinary(format)) {
    result.bytes.assign(drawn.begin(), drawn.end());
  } else {
    result.text = std::move(drawn);
  }
  return result;
}

std::string formatOfFile(const std::string& path) {
  const std::string extension = inLowerCase(extensionOf(path));
  if (isAmong(extension, ".svg .png .pdf")) return extension.substr(1);
  if (isAmong(extension, ".jpg .jpeg .gif .webp .bmp .tif .tiff .eps .ps .svgz .html"))
    throw InputError(
        fmt::format("cannot write {} files; name a .svg, .png, .pdf, .dot or .mmd file", extension));
  return isAmong(extension, ".mmd .mermaid") ? "mermaid" : "dot";
}

void prepareGraph(nlohmann::json& params, bool asJson) {
  if (asJson) return;
  if (!params.contains("format")) params["format"] = formatOfFile(params.value("output", ""));
  if (isBinary(params.value("format", "")) && !params.contains("output") && platform::isTerminal(stdout))
    throw InputError("a PNG or PDF is not printed to a terminal; name a file with -o");
}

void renderGraph(const GraphResult& result, const Params& /*params*/, Printer& out) {
  out.raw(result.text).raw(std::string(result.bytes.begin(), result.bytes.end()));
  if (result.omitted > 0)
    out.note(counted(result.omitted, "node") + " left out; --limit and --depth set how much is drawn.");
}

const MethodRegistration<answerGraph, renderGraph> graphMethod({
    .name = "graph",
    .command = "graph",
    .group = Method::Group::costs,
    .summary = "Draw a file's includes, the routes to a header, or the folders",
    .details = "Writes DOT or Mermaid, or with Graphviz SVG, PNG or PDF. With a compile database, darker "
               "files pull in more code, and thicker lines save more when deleted.",
    .examples = {"includelens graph main.cpp -o main.svg",
                 "includelens graph main.cpp --to regex --format mermaid",
                 "includelens graph Types.hpp --direction includers --depth 2",
                 "includelens graph --folders -o folders.pdf"},
    .arguments = {{"FILE", "file", Argument::Kind::file, "The file to start from"},
                  {"--to", "to", Argument::Kind::file, "Draw only the routes to this header"},
                  {.name = "--direction",
                   .param = "direction",
                   .help = "What FILE pulls in (the default), or what pulls it in",
                   .choices = {"includes", "includers"}},
                  {"--folders", "folders", Argument::Kind::flag,
                   "Draw folders: the whole project's, or those that FILE pulls in"},
                  {.name = "--format",
                   .param = "format",
                   .help = "The default follows the output file's extension, and is otherwise dot",
                   .choices = {"dot", "mermaid", "svg", "png", "pdf"}},
                  {.name = "--system",
                   .param = "system",
                   .help = "System headers: only those that the project includes, all, or none",
                   .choices = {"fold", "show", "hide"}},
                  {"--depth", "depth", Argument::Kind::integer,
                   "Draw at most this many steps from FILE, or levels of folders"},
                  limitArgument("Draw at most this many nodes, nearest first (default: 40; 0 for all)"),
                  unitArgument(),
                  outputArgument()},
    .prepare = prepareGraph,
});

}  // namespace
}  // namespace includelens

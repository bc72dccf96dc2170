#include "server/present/diagram/graph_figure.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "graph/support/paths.hpp"
#include "server/present/wording.hpp"

namespace includelens {
namespace {

/// A system header goes by the name that includes it, which is far shorter.
std::string titleOfNode(const Snapshot& snapshot, const DiagramNode& node, GraphKind kind) {
  const std::string path = snapshot.shownPath(node.path);
  const std::size_t include = path.rfind("/include/");
  if (!node.external || kind == GraphKind::folders || include == path.npos) return printable(path);
  std::size_t start = include + std::string_view("/include/").size();
  if (const std::size_t library = path.find("c++/", start); library != path.npos) {
    if (const std::size_t version = path.find('/', library + 4); version != path.npos) start = version + 1;
  }
  return printable("<" + path.substr(start) + ">");
}

/// Whole paths make a large graph very wide, so there a file goes by its own name if no other shares it.
void shortenTitles(Figure& figure) {
  constexpr std::size_t maxWithWholePaths = 20;
  if (figure.boxes.size() <= maxWithWholePaths) return;
  std::map<std::string, int> uses;
  for (const Figure::Box& box : figure.boxes) ++uses[std::string(baseNameOf(box.title))];
  for (Figure::Box& box : figure.boxes) {
    std::string name(baseNameOf(box.title));
    if (!box.isFaint && uses[name] == 1) box.title = std::move(name);
  }
}

std::string detailOfNode(const DiagramNode& node, GraphKind kind) {
  if (kind == GraphKind::folders) {
    return counted(node.folded, "file") + (node.codeBytes ? ", " + humanBytes(*node.codeBytes) : "");
  }
  if (!node.pulls) return node.unresolved ? "unresolved" : "";
  return node.pulls->files == 1
             ? humanBytes(node.pulls->codeBytes)
             : humanBytes(node.pulls->codeBytes) + " in " + counted(node.pulls->files, "file");
}

std::string labelOfEdge(const DiagramEdge& edge, GraphKind kind, bool isHeavy) {
  if (edge.indirect) return "route unknown";
  if (edge.forced) return "command line";
  if (!edge.module.empty()) return "import " + printable(edge.module);
  if (kind == GraphKind::folders) return groupedDigits(edge.count);
  const std::string line = edge.line != 0 ? "line " + std::to_string(edge.line) : "";
  if (isHeavy) return line + " saves " + humanBytes(*edge.saves);
  return kind == GraphKind::why ? line : "";
}

std::string subjectOfDiagram(const Snapshot& snapshot, const Diagram& diagram, GraphKind kind) {
  if (kind == GraphKind::folders) return "Includes between folders";
  const std::string first = snapshot.shownPath(diagram.nodes.front().path);
  if (kind != GraphKind::why)
    return kind == GraphKind::includes ? "What " + first + " pulls in" : "What pulls in " + first;
  const std::string last = snapshot.shownPath(
      std::ranges::find(diagram.nodes.rbegin(), diagram.nodes.rend(), true, &DiagramNode::focus)->path);
  if (!diagram.reaches) return "It is not known whether " + first + " pulls in " + last;
  return *diagram.reaches ? "Why " + first + " pulls in " + last : first + " does not pull in " + last;
}

std::string captionOfDiagram(const Snapshot& snapshot, const Diagram& diagram, GraphKind kind) {
  std::string caption = subjectOfDiagram(snapshot, diagram, kind);
  if (diagram.unit) caption += ", in unit " + snapshot.scan()->database().entries[*diagram.unit].id;
  if (diagram.origin == Origin::map) caption += ", from Doxygen's maps";
  if (diagram.origin == Origin::text) {
    caption += snapshot.scan() ? ", with some includes matched by name" : ", with includes matched by name";
  }
  if (diagram.omitted > 0) caption += " (" + groupedDigits(diagram.omitted) + " more not shown)";
  return printable(caption);
}

std::int64_t amountOf(const DiagramNode& node) {
  return node.pulls ? node.pulls->codeBytes : node.codeBytes.value_or(static_cast<std::int64_t>(node.folded));
}
std::int64_t amountOf(const DiagramEdge& edge) {
  return edge.saves.value_or(static_cast<std::int64_t>(edge.count));
}

template <typename Item>
double largestAmountOf(const std::vector<Item>& items) {
  std::int64_t largest = 1;
  for (const Item& item : items) largest = std::max(largest, amountOf(item));
  return static_cast<double>(largest);
}

void addMissingBoxes(const Diagram& diagram, Figure& figure) {
  std::map<std::string, std::size_t> boxOfName;
  for (std::size_t node = 0; node < diagram.nodes.size(); ++node) {
    for (const auto& [line, name] : diagram.nodes[node].missing) {
      const auto [box, isNew] = boxOfName.try_emplace(name, figure.boxes.size());
      if (isNew) {
        figure.boxes.push_back({.title = printable(name),
                                .detail = "not found",
                                .tooltip = printable(name),
                                .isFaint = true,
                                .isMissing = true});
      }
      figure.arrows.push_back(
          {node, box->second, line != 0 ? "line " + std::to_string(line) : "command line"});
    }
  }
}

}  // namespace

Figure figureOf(const Snapshot& snapshot, const Diagram& diagram, GraphKind kind) {
  // A label on every edge would bury the few that matter.
  constexpr double minLabelledShare = 0.05;
  Figure figure{.caption = captionOfDiagram(snapshot, diagram, kind)};
  const double heaviestNode = largestAmountOf(diagram.nodes);
  for (const DiagramNode& node : diagram.nodes) {
    figure.boxes.push_back({titleOfNode(snapshot, node, kind), detailOfNode(node, kind),
                            printable(snapshot.shownPath(node.path)), node.focus,
                            node.external || node.unresolved, false, amountOf(node) / heaviestNode});
  }
  if (kind != GraphKind::folders) shortenTitles(figure);
  const double heaviestEdge = largestAmountOf(diagram.edges);
  for (const DiagramEdge& edge : diagram.edges) {
    const double share = amountOf(edge) / heaviestEdge;
    figure.arrows.push_back({edge.from, edge.to,
                             labelOfEdge(edge, kind, edge.saves && share >= minLabelledShare),
                             edge.indirect || edge.forced, share >= minLabelledShare ? std::sqrt(share) : 0});
  }
  addMissingBoxes(diagram, figure);
  return figure;
}

}  // namespace includelens

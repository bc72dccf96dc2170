#include "graph/doxygen/proofs.hpp"

#include <algorithm>

#include "graph/doxygen/listers.hpp"
#include "graph/support/sorted.hpp"

namespace includelens::doxygen {
namespace {

bool isNamed(RunEdge edge) { return edge.first != namelessBox && edge.second != namelessBox; }
std::size_t sideOf(const ResolvedDrawing& graph) {
  return static_cast<std::size_t>(*graph.drawing->direction);
}

bool showsFileTwice(const ResolvedDrawing& graph) {
  std::vector<RunFileId> files = graph.files;
  std::erase(files, namelessBox);
  return sortedUnique(files).size() != files.size();
}

void addProved(const ResolvedDrawing& graph, std::span<const BoxEdge> edges, Findings& findings) {
  for (const auto& [from, to] : edges) {
    const RunEdge edge = graph.edgeBetween(from, to);
    if (isNamed(edge) && edge.first != edge.second) findings.proved.push_back(edge);
  }
}

/// The facts of one run. Truncation never cuts the root's neighbours, so a file's own graph holds every
/// candidate for them.
class Pool {
public:
  explicit Pool(const std::vector<bool>& isOutsider)
      : isOutsider_(isOutsider), proved_(isOutsider.size()), boxOfFile_(isOutsider.size(), absent) {
    for (auto& side : candidates_) side.resize(isOutsider.size());
  }

  void bound(const ResolvedDrawing& graph, const Findings& alone) {
    const bool forwards = graph.drawing->direction == Direction::includes;
    std::vector<RunFileId>& neighbours = candidates_[sideOf(graph)][graph.files[0]].emplace();
    for (const auto* edges : {&alone.proved, &alone.undecided}) {
      for (const auto& [includer, included] : *edges) {
        if ((forwards ? includer : included) == graph.files[0])
          neighbours.push_back(forwards ? included : includer);
      }
    }
    sortUnique(neighbours);
  }

  /// Both this and `refine` return false on a contradiction.
  bool prove(RunEdge edge) {
    std::vector<RunFileId>& included = proved_[edge.first];
    const auto place = std::lower_bound(included.begin(), included.end(), edge.second);
    if (place != included.end() && *place == edge.second) return true;
    included.insert(place, edge.second);
    changed_ = true;
    return isPossible(edge);
  }

  bool refine(const ResolvedDrawing& graph, const Layout& layout) {
    const auto findings = layout.prove(provedEdgesIn(graph), [&](BoxIndex from, BoxIndex to) {
      const RunEdge edge = graph.edgeBetween(from, to);
      return !isNamed(edge) || isPossible(edge);
    });
    if (!findings) return false;
    // The layout was given every proved edge, so it cannot disprove one.
    std::vector<RunFileId>& neighbours = *candidates_[sideOf(graph)][graph.files[0]];
    for (const BoxIndex box : findings->notNextToRoot) {
      const auto place = std::lower_bound(neighbours.begin(), neighbours.end(), graph.files[box]);
      if (place == neighbours.end() || *place != graph.files[box]) continue;
      neighbours.erase(place);
      changed_ = true;
    }
    return std::ranges::all_of(findings->edges, [&](BoxEdge drawn) {
      const RunEdge edge = graph.edgeBetween(drawn.first, drawn.second);
      return !isNamed(edge) || prove(edge);
    });
  }

  bool takeChanged() { return std::exchange(changed_, false); }

  Findings findings() const {
    Findings findings;
    for (RunFileId file = 0; file < proved_.size(); ++file) {
      for (const RunFileId included : proved_[file]) findings.proved.emplace_back(file, included);
      for (const std::size_t side : {0, 1}) {
        if (!candidates_[side][file]) continue;
        for (const RunFileId other : *candidates_[side][file]) {
          const RunEdge edge = side == 0 ? RunEdge(file, other) : RunEdge(other, file);
          if (isPossible(edge) && !holds(proved_[edge.first], edge.second))
            findings.undecided.push_back(edge);
        }
      }
    }
    return findings;
  }

private:
  static constexpr BoxIndex absent = ~BoxIndex{0};

  bool isPossible(RunEdge edge) const {
    const auto& includes = candidates_[0][edge.first];
    const auto& includers = candidates_[1][edge.second];
    return (!includes || holds(*includes, edge.second)) &&
           (!includers || isOutsider_[edge.first] || holds(*includers, edge.first));
  }

  /// Every edge between two of a graph's nodes is drawn.
  std::vector<BoxEdge> provedEdgesIn(const ResolvedDrawing& graph) {
    const bool forwards = graph.drawing->direction == Direction::includes;
    const auto forEachFile = [&](const auto& visit) {
      for (BoxIndex box = 0; box < graph.files.size(); ++box) {
        if (graph.files[box] != namelessBox) visit(box, graph.files[box]);
      }
    };
    std::vector<BoxEdge> edges;
    forEachFile([&](BoxIndex box, RunFileId file) { boxOfFile_[file] = box; });
    forEachFile([&](BoxIndex box, RunFileId file) {
      for (const RunFileId included : proved_[file]) {
        const BoxIndex other = boxOfFile_[included];
        if (other != absent) edges.push_back(forwards ? BoxEdge(box, other) : BoxEdge(other, box));
      }
    });
    forEachFile([&](BoxIndex /*box*/, RunFileId file) { boxOfFile_[file] = absent; });
    return edges;
  }

  const std::vector<bool>& isOutsider_;
  /// By direction and file, sorted. Nothing for a file without that graph.
  std::array<std::vector<std::optional<std::vector<RunFileId>>>, 2> candidates_;
  std::vector<std::vector<RunFileId>> proved_;  ///< By includer, sorted.
  std::vector<BoxIndex> boxOfFile_;             ///< Scratch space.
  bool changed_ = false;
};

}  // namespace

std::optional<Findings> proveAlone(const ResolvedDrawing& graph) {
  const Drawing& drawing = *graph.drawing;
  Findings findings;
  std::vector<RunFileId>& bounded = findings.bounded[sideOf(graph)];
  bounded.push_back(graph.files[0]);
  if (drawing.isList || !drawing.edges.empty()) {
    addProved(graph, drawing.edges, findings);
    for (BoxIndex box = 1; box < graph.files.size(); ++box) {
      const Box& drawn = drawing.boxes[box];
      if (drawn.showsAllEdges && !drawn.link.page.empty() && drawn.link.tag.empty())
        bounded.push_back(graph.files[box]);
    }
    return findings;
  }

  const auto layout = Layout::of(drawing.boxes);
  const auto shown = layout ? layout->prove({}, [](BoxIndex, BoxIndex) { return true; }) : std::nullopt;
  if (!shown || showsFileTwice(graph)) return std::nullopt;
  addProved(graph, shown->edges, findings);
  std::vector<bool> decided(graph.files.size());
  for (const BoxIndex box : shown->notNextToRoot) decided[box] = true;
  for (const auto& [from, to] : shown->edges) decided[to] = true;
  for (BoxIndex box = 1; box < graph.files.size(); ++box) {
    if (!decided[box] && graph.files[box] != namelessBox)
      findings.undecided.push_back(graph.edgeBetween(0, box));
  }
  return findings;
}

std::optional<Findings> proveTogether(std::span<const ResolvedDrawing> graphs,
                                      std::span<const Findings> alone, const std::vector<bool>& isOutsider,
                                      const TaskControl& control) {
  Pool pool(isOutsider);
  std::vector<std::pair<const ResolvedDrawing*, Layout>> edgeless;
  for (std::size_t index = 0; index < graphs.size(); ++index) {
    const ResolvedDrawing& graph = graphs[index];
    pool.bound(graph, alone[index]);
    if (graph.drawing->edges.empty()) edgeless.emplace_back(&graph, *Layout::of(graph.drawing->boxes));
  }
  for (const Findings& findings : alone) {
    if (!std::ranges::all_of(findings.proved, [&](RunEdge edge) { return pool.prove(edge); }))
      return std::nullopt;
  }
  do {
    control.throwIfCancelled();
    for (const auto& [graph, layout] : edgeless) {
      if (!pool.refine(*graph, layout)) return std::nullopt;
    }
  } while (pool.takeChanged());

  Findings together = pool.findings();
  for (const Findings& findings : alone) {
    for (const std::size_t side : {0, 1}) append(together.bounded[side], findings.bounded[side]);
  }
  return together;
}

}  // namespace includelens::doxygen

#include "graph/check/tangles.hpp"

#include <algorithm>
#include <tuple>
#include <unordered_map>

#include "graph/check/cycle_breaker.hpp"
#include "graph/model/entry_tree.hpp"
#include "graph/support/sorted.hpp"

namespace includelens {
namespace {

/// Returns the innermost entry of `file` that is being read while `entry` is.
std::optional<EntryIndex> openEntryOf(FileId file, EntryIndex entry, const UnitGraph& graph,
                                      const EntryTree& tree) {
  while (entry != 0 && graph.entries[entry].file != file) entry = tree.parentOf(entry);
  return graph.entries[entry].file == file ? std::optional(entry) : std::nullopt;
}

/// The edges keep their order, and the files are numbered as they first appear.
LineGraph graphOfFiles(const std::vector<ScannedEdge>& includes) {
  std::unordered_map<FileId, LineGraph::Node> nodes;
  for (const ScannedEdge& include : includes) nodes.try_emplace(include.from, nodes.size());
  LineGraph graph(nodes.size());
  for (const ScannedEdge& include : includes) graph.add(nodes.at(include.from), nodes.at(include.to));
  return graph;
}

class TangleFinder {
public:
  TangleFinder(const Scan& scan, const std::map<ScannedEdge, UnitIndex>& cyclic, const FileRoles& roles,
               std::optional<FileId> focus)
      : scan_(scan), cyclic_(cyclic), roles_(roles), focus_(focus) {}

  std::vector<Tangle> find(const TaskControl& control) {
    std::vector<Tangle> tangles;
    for (auto& [component, includes] : includesByComponent()) {
      control.throwIfCancelled();
      const auto start = std::ranges::find_if(includes, [&](const ScannedEdge& include) {
        return isRemovable(include) && focus_.value_or(include.from) == include.from;
      });
      if (start == includes.end()) continue;
      const auto first = static_cast<LineGraph::EdgeIndex>(start - includes.begin());
      tangles.push_back(describe(std::move(includes), first));
    }
    return tangles;
  }

private:
  bool isRemovable(const ScannedEdge& include) const {
    return include.line != 0 && roles_.isChecked(include.from);
  }

  std::map<LineGraph::Node, std::vector<ScannedEdge>> includesByComponent() const {
    std::vector<ScannedEdge> includes;
    for (const auto& [include, unit] : cyclic_) includes.push_back(include);
    // Ids depend on the order in which threads met the files; findings must not.
    std::ranges::sort(includes, {}, [&](const ScannedEdge& include) {
      return std::tie(scan_.pathOf(include.from), include.line, scan_.pathOf(include.to));
    });
    const LineGraph graph = graphOfFiles(includes);
    const std::vector<LineGraph::Node> component = graph.components(LineGraph::everyEdge);
    std::map<LineGraph::Node, std::vector<ScannedEdge>> groups;
    for (std::size_t edge = 0; edge < includes.size(); ++edge)
      groups[component[graph.edges()[edge].from]].push_back(includes[edge]);
    return groups;
  }

  Tangle describe(std::vector<ScannedEdge> includes, LineGraph::EdgeIndex first) {
    const LineGraph graph = graphOfFiles(includes);
    const auto lineOf = [&](LineGraph::EdgeIndex edge) {
      return FileLine{includes[edge].from, includes[edge].line};
    };
    Tangle tangle{.files = graph.nodeCount(), .unit = cyclic_.at(includes[first])};
    // The includes of different units may form a ring that no compiler ever meets.
    const auto [inUnit, isNew] = byUnit_.try_emplace(tangle.unit);
    if (isNew) inUnit->second = cyclicIncludesIn(scan_.graphOf(tangle.unit), roles_);
    const auto isInUnit = [&, &inUnit = inUnit](LineGraph::EdgeIndex edge) {
      return holds(inUnit->second, includes[edge]);
    };
    const LineGraph::Node start = graph.edges()[first].from;
    for (const LineGraph::EdgeIndex edge : graph.shortestRoute(start, start, isInUnit))
      tangle.ring.push_back(lineOf(edge));

    std::vector<bool> removable;
    for (const ScannedEdge& include : includes) removable.push_back(isRemovable(include));
    for (const LineGraph::EdgeIndex edge : edgesBreakingCycles(graph, removable)) {
      if (tangle.breakingLines.empty() || tangle.breakingLines.back() != lineOf(edge))
        tangle.breakingLines.push_back(lineOf(edge));
    }
    tangle.includes = std::move(includes);
    return tangle;
  }

  const Scan& scan_;
  const std::map<ScannedEdge, UnitIndex>& cyclic_;
  const FileRoles& roles_;
  std::optional<FileId> focus_;
  std::map<UnitIndex, std::vector<ScannedEdge>> byUnit_;
};

}  // namespace

// The nodes are entries, since a file that is read twice may include other files each time. Every cycle has a
// line that names a file which is still being read, and that line leads back to the open entry.
std::vector<ScannedEdge> cyclicIncludesIn(const UnitGraph& graph, const FileRoles& roles) {
  using enum UnitGraph::EdgeKind;
  const EntryTree tree(graph);
  std::vector<LineGraph::Edge> steps;
  std::vector<ScannedEdge> includes;
  bool leadsBack = false;
  for (EntryIndex entry = 0; entry < graph.entries.size(); ++entry) {
    const FileId file = graph.entries[entry].file;
    for (const UnitGraph::Edge& edge : graph.edgesOf(entry)) {
      const FileId target = graph.entries[edge.to].file;
      if (edge.kind == sameFile) continue;
      EntryIndex to = edge.to;
      // A file that enters itself does so on purpose, to repeat its text.
      if (const auto open = openEntryOf(target, entry, graph, tree);
          open && (edge.kind == skipped || target != file)) {
        if (!roles.isChecked(file) || !roles.isChecked(target)) continue;
        to = *open;
        leadsBack = true;
      }
      steps.push_back({entry, to});
      includes.push_back({file, edge.line, target});
    }
  }
  if (!leadsBack) return {};

  LineGraph entries(graph.entries.size());
  for (const auto [from, to] : steps) entries.add(from, to);
  const std::vector<LineGraph::Node> component = entries.components(LineGraph::everyEdge);
  std::vector<ScannedEdge> cyclic;
  for (std::size_t step = 0; step < steps.size(); ++step) {
    const auto [from, to] = steps[step];
    const bool repeatsItself = from < to && includes[step].from == includes[step].to;
    if (component[from] == component[to] && !repeatsItself) cyclic.push_back(includes[step]);
  }
  return sortedUnique(std::move(cyclic));
}

std::vector<Tangle> tanglesOf(const Scan& scan, const std::map<ScannedEdge, UnitIndex>& cyclic,
                              const FileRoles& roles, std::optional<FileId> focus,
                              const TaskControl& control) {
  return TangleFinder(scan, cyclic, roles, focus).find(control);
}

}  // namespace includelens

#include "graph/model/entry_tree.hpp"

#include <algorithm>

namespace includelens {

EntryTree::EntryTree(const UnitGraph& graph) : graph_(&graph), arrivals_(graph.entries.size()) {
  for (EntryIndex entry = 0; entry < graph.entries.size(); ++entry) {
    for (const UnitGraph::Edge& edge : graph.edgesOf(entry)) {
      if (edge.kind == UnitGraph::EdgeKind::entered) arrivals_[edge.to] = {entry, edge.line};
    }
  }
}

std::vector<FileLine> EntryTree::linesTo(EntryIndex entry) const {
  std::vector<FileLine> lines{{graph_->entries[entry].file}};
  for (; entry != 0; entry = parentOf(entry))
    lines.push_back({graph_->entries[parentOf(entry)].file, lineOf(entry)});
  std::ranges::reverse(lines);
  return lines;
}

}  // namespace includelens

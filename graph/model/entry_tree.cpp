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

Chain EntryTree::chainTo(EntryIndex entry) const {
  Chain chain = {{graph_->entries[entry].file}};
  for (; entry != 0; entry = parentOf(entry)) {
    chain.push_back({graph_->entries[parentOf(entry)].file, lineOf(entry), lineOf(entry) == 0});
  }
  std::ranges::reverse(chain);
  return chain;
}

}  // namespace includelens

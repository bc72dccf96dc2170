#include "graph/scan/directive_memo.hpp"

namespace includelens::scan {

std::uint32_t DirectiveMemo::followRareEdge(std::uint32_t node, std::uintptr_t value) {
  const auto edge = edges_.find({node, value});
  if (edge == edges_.end()) return 0;
  nodes_[node].lastValue = value;
  return nodes_[node].lastChild = edge->second;
}

std::uint32_t DirectiveMemo::childFor(std::uint32_t node, std::uintptr_t value) {
  if (const std::uint32_t existing = follow(node, value); existing != 0) return existing;
  const auto child = static_cast<std::uint32_t>(nodes_.size());
  nodes_.emplace_back();
  Node& parent = nodes_[node];
  if (parent.lastChild != 0) {
    edges_.emplace(Edge{node, parent.lastValue}, parent.lastChild);
    edges_.emplace(Edge{node, value}, child);
  }
  parent.lastValue = value;
  return parent.lastChild = child;
}

void DirectiveMemo::add(Tree& tree, const void* toolchain, const MacroTable& macros,
                        std::span<const MacroRead> reads, std::uint32_t result) {
  constexpr std::size_t maxNodes = 1'000'000;  // Past this, new results are just not remembered.
  if (nodes_.size() + reads.size() > maxNodes) return;
  if (tree == 0) {
    tree = static_cast<Tree>(nodes_.size());
    nodes_.emplace_back();
  }
  std::uint32_t node = childFor(tree, reinterpret_cast<std::uintptr_t>(toolchain));
  for (const MacroRead& read : reads) {
    nodes_[node].read = read;
    node = childFor(node, read.valueIn(macros));
  }
  nodes_[node].lastChild = result;
}

}  // namespace includelens::scan

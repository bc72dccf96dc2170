// Caches the results of conditions and computed includes, so that a header's `#if` is expanded a few times
// in a whole scan and not once per unit.
//
// A result depends only on the macros read, and which macro is read next only on those read so far. So each
// directive has a decision tree: a node names a macro, an edge a definition, and a leaf the result.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <tsl/robin_map.h>

#include "graph/scan/macro_table.hpp"

namespace includelens::scan {

/// Each thread needs its own. Keys are addresses, so the directives and toolchains seen must outlive it.
class DirectiveMemo {
public:
  /// The root of one directive's tree; 0 while it has none.
  using Tree = std::uint32_t;

  /// Calls `onRead` with each macro that it looks at.
  template <class OnRead>
  std::optional<std::uint32_t> find(Tree tree, const void* toolchain, const MacroTable& macros,
                                    OnRead onRead) {
    if (tree == 0) return std::nullopt;
    std::uint32_t node = follow(tree, reinterpret_cast<std::uintptr_t>(toolchain));
    while (node != 0 && nodes_[node].read.name != noName) {
      onRead(nodes_[node].read);
      node = follow(node, nodes_[node].read.valueIn(macros));
    }
    return node == 0 ? std::nullopt : std::optional(nodes_[node].lastChild);
  }

  void add(Tree& tree, const void* toolchain, const MacroTable& macros, std::span<const MacroRead> reads,
           std::uint32_t result);

private:
  struct Node {
    std::uintptr_t lastValue = 0;  ///< The edge last followed, which is nearly always the next one too.
    std::uint32_t lastChild = 0;   ///< In a leaf, the result.
    MacroRead read;                ///< Has no name in a leaf or a root.
  };
  using Edge = std::pair<std::uint32_t, std::uintptr_t>;
  struct EdgeHash {
    std::size_t operator()(const Edge& edge) const {
      return ((edge.second + (std::uint64_t{edge.first} << 32)) * 0x9E3779B97F4A7C15U) >> 32;
    }
  };

  std::uint32_t follow(std::uint32_t node, std::uintptr_t value) {
    return nodes_[node].lastValue == value ? nodes_[node].lastChild : followRareEdge(node, value);
  }
  std::uint32_t followRareEdge(std::uint32_t node, std::uintptr_t value);
  std::uint32_t childFor(std::uint32_t node, std::uintptr_t value);

  std::vector<Node> nodes_{1};
  /// This holds only the edges of nodes that have several.
  tsl::robin_map<Edge, std::uint32_t, EdgeHash> edges_;
};

}  // namespace includelens::scan

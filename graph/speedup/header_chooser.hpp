// Chooses the headers that are worth precompiling for one target.
#pragma once

#include "graph/git/change_history.hpp"
#include "graph/merged/indexed_graph.hpp"
#include "graph/speedup/precompiled_header.hpp"
#include "graph/speedup/targets.hpp"

namespace includelens {

struct PrecompilePlan {
  std::vector<PrecompiledHeader> headers;  ///< They are in the order in which to include them.
  /// These units must go without, since they set a macro that one of the headers tests.
  std::vector<UnitIndex> skippedUnits;
  Saving saves;  ///< It is net of building the precompiled header, and of loading it in each unit.
  Cost target;   ///< What all the units cost without it.
};

/// `candidates` come from `precompilableHeaders`. The plan has no headers if none pays.
PrecompilePlan choosePrecompiledHeaders(const IndexedGraph& graph, const BuildTarget& target,
                                        const std::vector<NodeId>& candidates);

/// Returns the headers of all the targets' plans, each once, with the largest saving first.
std::vector<PrecompiledHeader> headersToPrecompile(const IndexedGraph& graph, const ChangeHistory& history);

}  // namespace includelens

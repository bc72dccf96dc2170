// Chooses the fewest edges whose removal leaves no cycle: a minimum feedback arc set.
#pragma once

#include <vector>

#include "graph/model/line_graph.hpp"

namespace includelens {

/// Every cycle must have a removable edge. The problem is NP-hard, so the search has a limit, past which the
/// result still breaks every cycle but may not be the smallest. It is sorted.
std::vector<LineGraph::EdgeIndex> edgesBreakingCycles(const LineGraph& graph,
                                                      const std::vector<bool>& removable);

}  // namespace includelens

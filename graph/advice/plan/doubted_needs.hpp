// The guard's doubts about a file, as needs in the planner's graph.
#pragma once

#include "graph/advice/plan/need.hpp"

namespace includelens::advice {

/// Each need's `user` is to hold it. That is `file`, or a header that `file` includes only in another
/// configuration. Any thread may call this.
std::vector<Need> doubtedNeedsOf(const Project& project, NodeId file, const TokenizedText& tokens,
                                 bool doubtsAllCode);

}  // namespace includelens::advice

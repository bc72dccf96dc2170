// The headers that a library means its users to include, although the project does not include them yet.
#pragma once

#include <vector>

#include "graph/merged/indexed_graph.hpp"

namespace includelens {

/// These are its headers of forward declarations, and the public parts of the umbrellas that the project
/// includes. The library's own files show which they are.
std::vector<NodeId> findOfferedHeaders(const IndexedGraph& graph);

}  // namespace includelens

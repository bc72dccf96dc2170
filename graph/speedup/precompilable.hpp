// The headers that may go into a precompiled header.
#pragma once

#include "graph/git/change_history.hpp"
#include "graph/merged/indexed_graph.hpp"

namespace includelens {

/// Returns the headers that the project's own code includes, and that every unit may read first. Those which
/// reach the project's files are among them only if the history shows that these seldom change.
std::vector<NodeId> precompilableHeaders(const IndexedGraph& graph, const ChangeHistory& history);

/// How the project includes the header, as `<a.h>` or `"a.h"`, if `resolve` then finds it from any folder.
std::optional<std::string> spellingFromAnywhere(const IndexedGraph& graph, NodeId header,
                                                const Scan::Resolver& resolve);

}  // namespace includelens

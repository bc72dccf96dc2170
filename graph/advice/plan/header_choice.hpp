// Chooses the header that a repair adds: the one that owns the name, by its public name.
// Each function returns `noFile` if there is none that a maintainer would accept.
#pragma once

#include "graph/merged/indexed_graph.hpp"
#include "graph/names/references.hpp"

namespace includelens::advice {

/// Whether `header` is public to `file`, which does not forbid it.
bool isAcceptable(const IndexedGraph& graph, NodeId file, NodeId header);
/// Whether it is acceptable, and `file` already gets it in every configuration.
bool mayInclude(const IndexedGraph& graph, NodeId file, NodeId header);

/// Returns a header through which `file` can get one of `providers`.
NodeId headerFor(const IndexedGraph& graph, std::span<const NodeId> providers, NodeId file);
NodeId standardHeaderFor(const IndexedGraph& graph, const Reference& reference, NodeId file);
/// This is for a name from a compiler's error, which may be a standard one.
NodeId headerForName(const IndexedGraph& graph, std::string_view name, std::span<const NodeId> providers,
                     NodeId file);
/// Returns a library's own header of forward declarations for its class, such as <iosfwd>.
NodeId libraryForwardHeaderFor(const IndexedGraph& graph, const Reference& reference, NodeId file);
/// Returns the project's header of forward declarations for this class.
NodeId forwardHeaderFor(const IndexedGraph& graph, const Declaration& definition, NodeId file);

}  // namespace includelens::advice

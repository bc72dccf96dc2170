#include "graph/advice/plan/header_choice.hpp"

#include <algorithm>

#include "graph/merged/merged_visibility.hpp"
#include "graph/names/suppliers.hpp"
#include "graph/names/text/standard_names.hpp"

namespace includelens::advice {
namespace {

/// Returns the acceptable standard header of this name that the project includes most.
NodeId standardHeaderNamed(const IndexedGraph& graph, std::initializer_list<std::string_view> names,
                           NodeId file, const NodeSet* within) {
  NodeId best = noFile;
  for (const std::string_view name : names) {
    for (const NodeId header : graph.standardHeadersNamed(name)) {
      if (!isAcceptable(graph, file, header) || (within != nullptr && !within->has(header))) continue;
      if (best == noFile || graph[header].includedAt.size() > graph[best].includedAt.size()) best = header;
    }
  }
  return best;
}

}  // namespace

bool isAcceptable(const IndexedGraph& graph, NodeId file, NodeId header) {
  const std::string& path = graph.pathOf(header);
  const auto forbids = [&](const std::string& name) { return hasPathSuffix(path, name); };
  return graph.isIncludable(header) && header != file &&
         (graph[header].isStandard ||
          !isPrivateTo(graph.pathOf(file), path, graph.namesOf(header), graph.ownership())) &&
         std::ranges::none_of(graph.namesOf(file).pragmas.noInclude, forbids);
}

// A library's own conditions are not tracked, so a header that it pulls in counts only if it is standard or
// offered.
bool mayInclude(const IndexedGraph& graph, NodeId file, NodeId header) {
  const Node& included = graph[header];
  const NodeSet& reach = graph.unconditionalReachOf(file);
  if (!reach.has(header) || !isAcceptable(graph, file, header)) return false;
  return included.own || included.isStandard || graph.isOffered(header) ||
         std::ranges::any_of(included.includedAt, [&](NodeLine at) {
           const PlacedInclude* include = reach.has(at.file) ? graph.includeAt(at) : nullptr;
           return include && !include->conditional;
         });
}

NodeId headerFor(const IndexedGraph& graph, std::span<const NodeId> providers, NodeId file) {
  const NodeSet& reach = graph.unconditionalReachOf(file);
  for (const NodeId provider : providers) {
    if (reach.has(provider) && isAcceptable(graph, file, provider)) return provider;
  }
  const auto reached =
      std::ranges::find_if(providers, [&](NodeId one) { return graph[file].reach.has(one); });
  if (reached == providers.end()) return noFile;
  const MergedVisibility visible(graph, file);
  if (graph.namesOf(*reached).pragmas.isPrivate) {
    const NodeId header = publicHeaderOf(*reached, visible);
    return mayInclude(graph, file, header) ? header : noFile;
  }
  for (const Supplier& supplier : possibleSuppliersOf(providers, visible)) {
    if (mayInclude(graph, file, supplier.header)) return supplier.header;
  }
  if (reach.hasAny(providers)) return noFile;
  // The provider is behind a condition, so the header that has the condition stands for it.
  const auto found = std::ranges::find_if(graph.includableHeaders(), [&](NodeId header) {
    return reach.has(header) && graph[header].reach.hasAny(providers) && mayInclude(graph, file, header);
  });
  return found == graph.includableHeaders().end() ? noFile : *found;
}

// Only <cstring> has `std::memcpy`, whereas for `memcpy` the project's habit decides.
NodeId standardHeaderFor(const IndexedGraph& graph, const Reference& reference, NodeId file) {
  const std::string_view name = reference.standardHeader;
  const std::string_view cName = reference.use->qualifier.empty() ? cNameOf(name) : "";
  const NodeId reached = standardHeaderNamed(graph, {name, cName}, file, &graph[file].reach);
  return reached != noFile ? reached : standardHeaderNamed(graph, {name, cName}, file, nullptr);
}

NodeId headerForName(const IndexedGraph& graph, std::string_view name, std::span<const NodeId> providers,
                     NodeId file) {
  const bool isLibrarys = std::ranges::none_of(providers, [&](NodeId one) { return graph[one].own; });
  for (const std::string_view owner :
       isLibrarys ? standardHeadersOf(name, true) : std::vector<std::string_view>()) {
    const NodeId header = standardHeaderNamed(graph, {owner, cNameOf(owner)}, file, &graph[file].reach);
    if (header != noFile && graph[header].reach.hasAny(providers)) return header;
  }
  return headerFor(graph, providers, file);
}

NodeId libraryForwardHeaderFor(const IndexedGraph& graph, const Reference& reference, NodeId file) {
  const NodeSet& reach = graph.unconditionalReachOf(file);
  if (reference.kind == Reference::Kind::standard) {
    const NodeId header = standardHeaderNamed(graph, {"iosfwd"}, file, &reach);
    return std::ranges::count(reference.owners, header) > 0 ? header : noFile;
  }
  for (const Declaration* one : reference.declarations) {
    if (graph[one->file].own) return noFile;
    if ((one->kind == Declaration::Kind::forward || one->kind == Declaration::Kind::alias) &&
        isForwardHeader(graph.pathOf(one->file)) && mayInclude(graph, file, one->file))
      return one->file;
  }
  return noFile;
}

NodeId forwardHeaderFor(const IndexedGraph& graph, const Declaration& definition, NodeId file) {
  for (const Declaration& other : graph.declarationsNamed(definition.name)) {
    const NodeId header = other.file;
    if (other.kind != Declaration::Kind::forward || !graph[header].own ||
        !isForwardHeader(graph.pathOf(header)) || graph.scopeOf(other) != graph.scopeOf(definition) ||
        !isAcceptable(graph, file, header))
      continue;
    // A header beside the definition can be found wherever that can.
    const bool isAtHand = graph.unconditionalReachOf(file).has(header) ||
                          folderOf(graph.pathOf(header)) == folderOf(graph.pathOf(definition.file));
    if (isAtHand && graph[header].reachBytes < graph[definition.file].reachBytes &&
        !graph[header].reach.has(definition.file))
      return header;
  }
  return noFile;
}

}  // namespace includelens::advice

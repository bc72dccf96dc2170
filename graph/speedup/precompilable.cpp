#include "graph/speedup/precompilable.hpp"

#include <algorithm>
#include <map>

#include "graph/names/include_spelling.hpp"

namespace includelens {
namespace {

/// A shorter history says too little. A file seldom changes if, once made, at most one commit in so many
/// changed it.
constexpr std::size_t commitsPerChange = 100;

/// Generated code names a library's inner headers, and a conditional include may fail elsewhere.
const PlacedInclude* plainIncludeAt(const IndexedGraph& graph, NodeLine at) {
  if (graph[at.file].unbuilt || !graph.ownership().isProjectFile(graph.pathOf(at.file))) return nullptr;
  const PlacedInclude* include = graph.includeAt(at);
  return include != nullptr && !include->conditional && include->style != IncludeStyle::computed ? include
                                                                                                 : nullptr;
}

bool affectsLaterCode(const IndexedGraph& graph, NodeId file) {
  const FileEffects& effects = graph.effectsOf(file);
  return !graph[file].isStandard &&
         (effects.definesSymbols || effects.usesNamespace || effects.codePragmas || effects.definesObjects);
}

bool isPrecompilable(const IndexedGraph& graph, NodeId header, const ChangeHistory& history) {
  const Node& file = graph[header];
  // A header such as <QString> has no guard, but only includes one that has.
  const bool repeats = !graph.isGuarded(header) && (file.own || file.ownBytes > 0);
  const auto isPlain = [&](NodeLine at) { return plainIncludeAt(graph, at) != nullptr; };
  if (file.isSource || repeats || affectsLaterCode(graph, header) ||
      std::ranges::none_of(file.includedAt, isPlain))
    return false;
  bool isStable = true;
  file.reach.forEachNotIn({}, [&](NodeId reached) {
    if (!graph[reached].own) return;
    const std::string& path = graph.pathOf(reached);
    isStable &= history.commits >= commitsPerChange && graph.ownership().isProjectFile(path) &&
                history.commitsChanging(path) <= 1 + history.commits / commitsPerChange &&
                !affectsLaterCode(graph, reached);
  });
  return isStable;
}

}  // namespace

std::vector<NodeId> precompilableHeaders(const IndexedGraph& graph, const ChangeHistory& history) {
  std::vector<NodeId> headers = graph.files();
  std::erase_if(headers, [&](NodeId header) {
    return graph[header].unbuilt || !isPrecompilable(graph, header, history);
  });
  return headers;
}

std::optional<std::string> spellingFromAnywhere(const IndexedGraph& graph, NodeId header,
                                                const Scan::Resolver& resolve) {
  std::map<std::string, std::size_t> uses;
  for (const NodeLine at : graph[header].includedAt) {
    if (const PlacedInclude* include = plainIncludeAt(graph, at))
      ++uses[delimited(include->name, include->style)];
  }
  std::erase_if(uses, [&](const auto& use) {
    const std::string_view name = std::string_view(use.first).substr(1, use.first.size() - 2);
    const IncludeStyle style = use.first[0] == '<' ? IncludeStyle::angled : IncludeStyle::quoted;
    return resolve(name, style, "/no folder/pch.h") != graph.pathOf(header);
  });
  if (uses.empty()) return std::nullopt;
  return std::ranges::max_element(uses, {}, [](const auto& use) { return use.second; })->first;
}

}  // namespace includelens

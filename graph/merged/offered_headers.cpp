#include "graph/merged/offered_headers.hpp"

#include <algorithm>
#include <map>

#include "graph/names/suppliers.hpp"
#include "graph/support/paths.hpp"

namespace includelens {
namespace {

bool isPublicPartOfLibrary(const IndexedGraph& graph, NodeId header) {
  const std::string& path = graph.pathOf(header);
  return !graph[header].own && !graph[header].isStandard && graph.isIndexed(header) && hasHeaderName(path) &&
         !isPrivateTo(joinPath(graph.root(), "source"), path, graph.namesOf(header), graph.ownership());
}

// With `#define GLIB_INSIDE` before its includes, a header does more for its parts than list them.
bool isUmbrella(const IndexedGraph& graph, NodeId header) {
  const FileNames& names = graph.namesOf(header);
  const std::vector<Declaration>& declared = names.declared.declarations;
  const bool hasOnlyGuard =
      declared.empty() ||
      (declared.size() == 1 && declared[0].kind == Declaration::Kind::macro && graph.isGuarded(header));
  return hasOnlyGuard && !names.codePragmas && !names.warningPragmas;
}

}  // namespace

std::vector<NodeId> findOfferedHeaders(const IndexedGraph& graph) {
  std::map<NodeId, std::vector<NodeLine>> parts;  // Each has a part, and the umbrella's line.
  std::vector<NodeId> pending;
  std::vector<NodeId> offered;
  NodeSet seen;
  for (const NodeId header : graph.scan().files()) {
    if (graph[header].own || graph[header].isStandard || !graph.isIndexed(header)) continue;
    for (const NodeLine at : graph[header].includedByLibrariesAt) parts[at.file].push_back({header, at.line});
    if (graph.isIncludable(header)) {
      pending.push_back(header);
    } else if (isForwardHeader(graph.pathOf(header)) && isPublicPartOfLibrary(graph, header)) {
      offered.push_back(header);
    } else {
      continue;
    }
    seen.add(header);
  }
  while (!pending.empty()) {
    const NodeId umbrella = pending.back();
    pending.pop_back();
    if (!isUmbrella(graph, umbrella)) continue;
    // Parts that lie in a private folder, or in `src`, are not meant to stand alone.
    const auto isInner = [&](NodeLine part) {
      const std::string& path = graph.pathOf(part.file);
      return !graph[part.file].isStandard &&
             path.find("/src/", sharedFolderLength(path, graph.pathOf(umbrella)) - 1) != path.npos;
    };
    if (std::ranges::any_of(parts[umbrella], isInner)) continue;
    const std::string text = graph.textOf(umbrella);
    const Layout layout = layoutOf(text, tokenizeCode(text));
    for (const auto [part, line] : parts[umbrella]) {
      const PlacedInclude* include = layout.includeAt(line);
      if (seen.has(part) || include == nullptr || include->conditional || include->inBraces ||
          !isPublicPartOfLibrary(graph, part) || !(graph.isGuarded(part) || isUmbrella(graph, part)))
        continue;
      seen.add(part);
      offered.push_back(part);
      pending.push_back(part);
    }
  }
  return offered;
}

}  // namespace includelens

#include "graph/analysis/reach/unit_routes.hpp"

#include <algorithm>
#include <deque>
#include <set>

#include "graph/scan/module_graph.hpp"

namespace includelens {
namespace {

UnitGraph reversedGraph(const UnitGraph& graph) {
  UnitGraph reversed{graph.entries, std::vector<UnitGraph::Edge>(graph.edges.size())};
  std::vector<std::uint32_t> arriving(graph.entries.size());
  for (const UnitGraph::Edge& edge : graph.edges) ++arriving[edge.to];
  std::uint32_t next = 0;
  for (EntryIndex entry = 0; entry < graph.entries.size(); ++entry) {
    reversed.entries[entry].firstEdge = reversed.entries[entry].endEdge = next;
    next += arriving[entry];
  }
  for (EntryIndex from = 0; from < graph.entries.size(); ++from) {
    for (const UnitGraph::Edge& edge : graph.edgesOf(from)) {
      reversed.edges[reversed.entries[edge.to].endEdge++] = {from, edge.line, edge.kind};
    }
  }
  return reversed;
}

}  // namespace

std::vector<UnitLink> linksFrom(const UnitGraph& graph, FileId file) {
  FileId highest = file;
  for (const UnitGraph::Entry& entry : graph.entries) highest = std::max(highest, entry.file);
  std::vector<bool> linked(highest + std::size_t{1});
  linked[file] = true;
  std::vector<bool> expanded(graph.entries.size());
  std::deque<std::pair<EntryIndex, std::uint32_t>> queue;  // Distances never decrease along it.
  for (const EntryIndex start : entriesOf(graph, file)) queue.emplace_back(start, 0);

  std::vector<UnitLink> links;
  while (!queue.empty()) {
    const auto [from, distance] = queue.front();
    queue.pop_front();
    if (expanded[from]) continue;
    expanded[from] = true;
    for (const UnitGraph::Edge& edge : graph.edgesOf(from)) {
      if (expanded[edge.to]) continue;
      if (edge.kind == UnitGraph::EdgeKind::sameFile) {
        queue.emplace_front(edge.to, distance);
        continue;
      }
      queue.emplace_back(edge.to, distance + 1);
      const FileId reached = graph.entries[edge.to].file;
      if (linked[reached]) continue;
      linked[reached] = true;
      links.push_back({distance + 1, reached, graph.entries[from].file, edge.line});
    }
  }
  return links;
}

std::vector<UnitLink> linksTo(const UnitGraph& graph, FileId file) {
  return linksFrom(reversedGraph(graph), file);
}

std::vector<Chain> chainsBetween(const Scan& scan, const UnitGraph& graph, FileId from, FileId to,
                                 std::vector<FileLine> deleted) {
  // A chain that passes through the target and returns to it explains nothing.
  for (const EntryIndex entry : from != to ? entriesOf(graph, to) : std::vector<EntryIndex>()) {
    for (const UnitGraph::Edge& edge : graph.edgesOf(entry)) deleted.push_back({to, edge.line});
  }
  const UnitWalk walk(graph, entriesOf(graph, from), deleted);
  std::vector<Chain> chains;
  std::set<FileId> includers;
  for (const EntryIndex entry : walk.reached()) {
    const FileId includer = graph.entries[entry].file;
    for (const UnitGraph::Edge& edge : graph.edgesOf(entry)) {
      if (graph.entries[edge.to].file != to || edge.kind == UnitGraph::EdgeKind::sameFile) continue;
      if (std::ranges::count(deleted, FileLine{includer, edge.line}) != 0 ||
          !includers.insert(includer).second)
        continue;
      std::vector<FileLine> lines = walk.linesTo(entry);
      lines.back().line = edge.line;
      lines.push_back({to});
      chains.push_back(scan.chainOf(lines));
    }
  }
  return chains;
}

std::vector<UnitLink> directLinksTo(const Scan& scan, FileId file) {
  std::vector<UnitLink> links;
  for (const ScannedEdge& edge : scan.edges()) {
    if (edge.to != file || edge.from == file) continue;
    if (links.empty() || links.back().file != edge.from) {
      links.push_back({1, edge.from, file, edge.line});
    } else if (links.back().line == 0) {
      links.back().line = edge.line;
    }
  }
  for (const Import& import : scan.modules().imports()) {
    if (import.target == file && std::ranges::count(links, import.at.file, &UnitLink::file) == 0)
      links.push_back({1, import.at.file, file, import.at.line});
  }
  return links;
}

}  // namespace includelens

// What the files of a MergedGraph reach.
#include <algorithm>
#include <functional>

#include "graph/merged/merged_graph.hpp"
#include "graph/model/unit_walk.hpp"

namespace includelens {

LineGraph MergedGraph::graphOfLinks(Links links) const {
  LineGraph graph(capacity());
  for (const NodeId id : ids_) {
    for (const NodeLink& link : nodes_[id].links) {
      if (links != Links::unconditional || !link.conditional) graph.add(id, link.target);
    }
    if (links != Links::possible) continue;
    for (const NodeLink& link : nodes_[id].inactiveLinks) graph.add(id, link.target);
  }
  return graph;
}

void MergedGraph::findTangles() {
  byTangle_.reserve(capacity());
  graphOfLinks(Links::active)
      .forEachComponent(LineGraph::everyEdge, [&](std::span<const LineGraph::Node> members) {
        for (const LineGraph::Node member : members) byTangle_.push_back(NodeId{member});
        const std::span<NodeId> tangle = std::span(byTangle_).last(members.size());
        // Ids depend on the order in which threads met the files; advice must not.
        std::ranges::sort(tangle, {}, [this](NodeId id) -> const std::string& { return pathOf(id); });
        for (std::uint32_t place = 0; place < tangle.size(); ++place) {
          nodes_[tangle[place]].tangle = tangle;
          nodes_[tangle[place]].placeInTangle = place;
        }
      });
}

// The walk stays within one unit, since merging units would invent routes through unguarded headers.
NodeSet MergedGraph::externalReach(NodeId file) const {
  const std::span<const UnitIndex> readers = readersOf(file);
  const std::vector<NodeLine>& includers = nodes_[file].includedAt;
  const std::span<const UnitIndex> ofIncluder = includers.empty() ? readers : readersOf(includers[0].file);
  const auto common = std::ranges::find_if(
      ofIncluder, [&](UnitIndex unit) { return std::ranges::binary_search(readers, unit); });
  const UnitGraph graph = scan_->graphOf(common == ofIncluder.end() ? readers[0] : *common);
  const UnitWalk walk(graph, entriesOf(graph, scanned(file)));
  NodeSet reach;
  for (const EntryIndex entry : walk.reached()) reach.add(graph.entries[entry].file);
  if (nodes_[file].isStandard) reach.add(nodes_[file].asWritten);
  return reach;
}

/// Gives each own file all that its links lead to. The files of a cycle reach the same.
template <class ReachOf, class Keep>
void MergedGraph::spreadReach(Links links, ReachOf reachOf, Keep keep, const TaskControl& control) {
  const LineGraph graph = graphOfLinks(links);
  graph.forEachComponent(LineGraph::everyEdge, [&](std::span<const LineGraph::Node> members) {
    if (!nodes_[members[0]].own) return;
    control.throwIfCancelled();
    NodeSet reach;
    for (const LineGraph::Node member : members) {
      reach.add(NodeId{member});
      for (const LineGraph::EdgeIndex edge : graph.leaving(member))
        reach.addAll(reachOf(NodeId{graph.edges()[edge].to}));
    }
    for (const LineGraph::Node member : members) keep(NodeId{member}, reach);
  });
}

void MergedGraph::markConditionalLinks(std::span<const Layout* const> layouts, const TaskControl& control) {
  for (const NodeId id : ids_) {
    for (NodeLink& link : nodes_[id].links) {
      const PlacedInclude* include = layouts[id] != nullptr ? layouts[id]->includeAt(link.line) : nullptr;
      link.conditional = include && include->conditional;
    }
  }
  unconditionalReach_.resize(capacity());
  const auto keep = [&](NodeId file, const NodeSet& reach) {
    if (layouts[file] != nullptr) unconditionalReach_[file] = reach;
  };
  spreadReach(Links::unconditional, std::bind_front(&MergedGraph::unconditionalReachOf, this), keep, control);
}

void MergedGraph::findReach(const TaskControl& control) {
  parallelFor(control, {}, ids_.size(), [&](std::size_t item, unsigned) {
    Node& file = nodes_[ids_[item]];
    if (!file.own && (file.isStandard || !file.includedAt.empty())) file.reach = externalReach(ids_[item]);
  });
  spreadReach(
      Links::active, [this](NodeId file) -> const NodeSet& { return nodes_[file].reach; },
      [this](NodeId file, const NodeSet& reach) { nodes_[file].reach = reach; }, control);
  possibleReach_.resize(capacity());
  const auto keepPossible = [this](NodeId file, const NodeSet& reach) {
    if (reach != nodes_[file].reach) possibleReach_[file] = reach;
  };
  spreadReach(Links::possible, std::bind_front(&MergedGraph::possibleReachOf, this), keepPossible, control);
  weighReach(ids_, control);
}

void MergedGraph::addReachOf(std::span<const NodeId> headers, const TaskControl& control) {
  parallelFor(control, {}, headers.size(), [&](std::size_t item, unsigned) {
    nodes_[headers[item]].reach = externalReach(headers[item]);
  });
  weighReach(headers, control);
}

void MergedGraph::weighReach(std::span<const NodeId> files, const TaskControl& control) {
  std::vector<std::int64_t> ownBytes(capacity());
  std::ranges::transform(nodes_, ownBytes.begin(), &Node::ownBytes);
  parallelFor(control, {}, files.size(), [&](std::size_t item, unsigned) {
    const Node& file = nodes_[files[item]];
    if (file.placeInTangle != 0) return;
    const std::size_t rank = file.reach.size();
    std::int64_t bytes = 0;
    file.reach.forEachNotIn({}, [&](NodeId reached) { bytes += ownBytes[reached]; });
    for (const NodeId member : file.tangle) {
      nodes_[member].rank = rank;
      nodes_[member].reachBytes = bytes;
    }
  });
}

}  // namespace includelens

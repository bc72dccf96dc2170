#include <algorithm>
#include <set>

#include "graph/analysis/cut/route_graph.hpp"
#include "graph/model/unit_walk.hpp"
#include "graph/support/sorted.hpp"

namespace includelens {
namespace {

constexpr std::size_t maxRoutesTried = 100'000;

/// This is a maximum flow in which a removable arc has capacity one, and any other is unlimited.
class Flow {
public:
  explicit Flow(const RouteGraph& routes)
      : arcs_(routes.arcs()), carried_(arcs_.size()), touching_(routes.nodeCount()) {
    for (std::size_t arc = 0; arc < arcs_.size(); ++arc) {
      touching_[arcs_[arc].from].push_back(arc);
      touching_[arcs_[arc].to].push_back(arc);
    }
    while (augment()) {
    }
  }

  /// Returns the saturated arcs around the nodes that the residual graph connects to `end`.
  Cut cutNear(std::uint32_t end) const {
    const std::vector<std::size_t> arrivals = explore(end);
    Cut cut;
    for (const RouteGraph::Arc& arc : arcs_) {
      const auto [near, far] =
          end == RouteGraph::start ? std::pair(arc.from, arc.to) : std::pair(arc.to, arc.from);
      if (arrivals[near] != unreached && arrivals[far] == unreached) cut.push_back(arc.line);
    }
    sortUnique(cut);
    return cut;
  }

private:
  static constexpr std::size_t unreached = SIZE_MAX;

  std::uint32_t otherEnd(std::size_t arc, std::uint32_t node) const {
    return arcs_[arc].from == node ? arcs_[arc].to : arcs_[arc].from;
  }

  /// Returns, for each node, the residual arc by which it is connected to `end`.
  std::vector<std::size_t> explore(std::uint32_t end) const {
    std::vector<std::size_t> arrivals(touching_.size(), unreached);
    arrivals[end] = arcs_.size();
    std::vector<std::uint32_t> order{end};
    for (std::size_t next = 0; next < order.size(); ++next) {
      for (const std::size_t arc : touching_[order[next]]) {
        const bool along = (arcs_[arc].from == order[next]) == (end == RouteGraph::start);
        const bool hasRoom = along ? arcs_[arc].line.line == 0 || carried_[arc] == 0 : carried_[arc] > 0;
        const std::uint32_t neighbour = otherEnd(arc, order[next]);
        if (!hasRoom || arrivals[neighbour] != unreached) continue;
        arrivals[neighbour] = arc;
        order.push_back(neighbour);
      }
    }
    return arrivals;
  }

  bool augment() {
    const std::vector<std::size_t> arrivals = explore(RouteGraph::start);
    if (arrivals[RouteGraph::goal] == unreached) return false;
    for (std::uint32_t node = RouteGraph::goal; node != RouteGraph::start;
         node = otherEnd(arrivals[node], node)) {
      carried_[arrivals[node]] += arcs_[arrivals[node]].to == node ? 1 : -1;
    }
    return true;
  }

  const std::vector<RouteGraph::Arc>& arcs_;
  std::vector<int> carried_;
  std::vector<std::vector<std::size_t>> touching_;
};

bool someLineMakesSeveralArcs(const RouteGraph& routes) {
  std::set<FileLine> lines;
  return std::ranges::any_of(routes.arcs(), [&](const RouteGraph::Arc& arc) {
    return arc.line.line != 0 && !lines.insert(arc.line).second;
  });
}

}  // namespace

MinimumCuts minimumCuts(const UnitGraph& graph, FileId from, FileId header, const IsEditable& isEditable) {
  const RouteGraph routes(graph, entriesOf(graph, from), header, isEditable);
  if (routes.routeWithout({}) == Cut()) return {};
  const Flow flow(routes);
  MinimumCuts result{{flow.cutNear(RouteGraph::goal)}};
  Cut other = flow.cutNear(RouteGraph::start);
  if (other.size() < result.cuts[0].size()) result.cuts.clear();
  if (result.cuts.empty() || (other.size() == result.cuts[0].size() && other != result.cuts[0])) {
    result.cuts.push_back(std::move(other));
  }
  // A flow counts arcs. A line of a file that is entered twice removes two, which only a search can exploit.
  if (!someLineMakesSeveralArcs(routes)) return result;
  std::size_t budget = maxRoutesTried;
  for (std::size_t size = 1; size < result.cuts[0].size(); ++size) {
    const std::vector<Cut> smaller = routes.cutsOfAtMost(size, budget);
    if (!smaller.empty()) return {{smaller[0]}};
  }
  result.proven = budget > 0;
  return result;
}

}  // namespace includelens

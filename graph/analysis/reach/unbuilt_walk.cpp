#include "graph/analysis/reach/unbuilt_walk.hpp"

#include <algorithm>

namespace includelens {

UnbuiltWalk::UnbuiltWalk(const UnbuiltFileGraph& graph, std::string_view start, Direction direction)
    : graph_(graph), direction_(direction) {
  arrive({.path = start});
}

void UnbuiltWalk::arrive(const Visit& visit) {
  if (positions_.try_emplace(visit.path, visits_.size()).second) visits_.push_back(visit);
}

bool UnbuiltWalk::leaves(std::size_t index) const {
  return index == 0 || (visits_[index].path != stop_ && !graph_.maps().isNameShared(visits_[index].path));
}

std::vector<Neighbour> UnbuiltWalk::edgesOf(std::size_t index) const {
  if (!leaves(index)) return {};
  std::vector<Neighbour> edges = graph_.neighbours(visits_[index].path, direction_);
  if (index == 0) std::erase_if(edges, [&](const Neighbour& edge) { return edge.line == skippedLine_; });
  return edges;
}

void UnbuiltWalk::follow(std::size_t index) {
  const Visit from = visits_[index];
  for (const Neighbour& edge : edgesOf(index)) {
    arrive({edge.path, from.path, edge.line, std::max(from.origin, edge.origin), from.routed});
  }
}

void UnbuiltWalk::followEdges() {
  for (; followed_ < visits_.size(); ++followed_) follow(followed_);
}

void UnbuiltWalk::followAll() {
  followEdges();
  for (std::size_t index = 0; index < visits_.size(); ++index) {
    if (!leaves(index)) continue;
    const Origin origin = std::max(visits_[index].origin, Origin::map);
    for (const std::string_view path : graph_.provedReach(visits_[index].path, direction_)) {
      arrive({.path = path, .origin = origin, .routed = false});
    }
    followEdges();
  }
}

const UnbuiltWalk::Visit* UnbuiltWalk::find(std::string_view path) const {
  const auto found = positions_.find(path);
  return found == positions_.end() ? nullptr : &visits_[found->second];
}

Chain UnbuiltWalk::routeTo(const Visit& visit) const {
  Chain route{{.path = std::string(visit.path)}};
  for (const Visit* at = &visit; !at->via.empty(); at = find(at->via))
    route.push_back({std::string(at->via), at->line});
  std::ranges::reverse(route);
  return route;
}

std::vector<std::pair<Chain, Origin>> UnbuiltWalk::routesInto(std::string_view target) const {
  std::vector<std::pair<Chain, Origin>> routes;
  for (std::size_t index = 0; index < visits_.size() && visits_[index].routed; ++index) {
    const std::vector<Neighbour> edges = edgesOf(index);
    const auto edge = std::ranges::find(edges, target, &Neighbour::path);
    if (edge == edges.end()) continue;
    Chain route = routeTo(visits_[index]);
    route.back().line = edge->line;
    route.push_back({.path = std::string(target)});
    routes.emplace_back(std::move(route), std::max(visits_[index].origin, edge->origin));
  }
  return routes;
}

}  // namespace includelens

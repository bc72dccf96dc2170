#include "graph/cost/detours.hpp"

#include <algorithm>
#include <deque>
#include <numeric>
#include <unordered_set>

#include "graph/support/sorted.hpp"

namespace includelens {

Detours::Detours(const UnitGraph& graph)
    : graph_(graph), walk_(UnitWalk::fromSource(graph)), firstPredecessor_(graph.entries.size() + 2) {
  for (const EntryIndex from : walk_.reached()) {
    for (const UnitGraph::Edge& edge : graph.edgesOf(from)) ++firstPredecessor_[edge.to + 2];
  }
  std::partial_sum(firstPredecessor_.begin(), firstPredecessor_.end(), firstPredecessor_.begin());
  predecessors_.resize(firstPredecessor_.back());
  for (const EntryIndex from : walk_.reached()) {
    for (const UnitGraph::Edge& edge : graph.edgesOf(from))
      predecessors_[firstPredecessor_[edge.to + 1]++] = {from, &edge};
  }
}

std::span<const Detours::Predecessor> Detours::predecessorsOf(EntryIndex entry) const {
  return {predecessors_.data() + firstPredecessor_[entry],
          predecessors_.data() + firstPredecessor_[entry + 1]};
}

std::vector<FileLine> Detours::around(FileLine deleted, std::span<const EntryIndex> goals) const {
  struct Tail {
    EntryIndex start = 0;
    std::vector<FileLine> lines;  ///< They lead from `start` to a goal.
  };
  std::deque<Tail> pending;
  for (const EntryIndex goal : goals) {
    if (walk_.reaches(goal)) pending.push_back({goal, {{graph_.entries[goal].file}}});
  }
  std::vector<FileLine> best;
  std::unordered_set<EntryIndex> cutOff;
  while (!pending.empty()) {
    const Tail tail = std::move(pending.front());
    pending.pop_front();
    if (!best.empty() && walk_.distanceTo(tail.start) + tail.lines.size() >= best.size()) continue;
    std::vector<FileLine> route = walk_.linesTo(tail.start);
    route.pop_back();
    if (std::ranges::find(route, deleted) == route.end()) {
      append(route, tail.lines);
      best = std::move(route);
      continue;
    }
    if (!cutOff.insert(tail.start).second) continue;
    for (const auto& [from, edge] : predecessorsOf(tail.start)) {
      const FileLine step{graph_.entries[from].file, edge->line};
      if (edge->kind == UnitGraph::EdgeKind::sameFile) {
        pending.push_front({from, tail.lines});
      } else if (step != deleted) {
        append(pending.emplace_back(Tail{from, {step}}).lines, tail.lines);
      }
    }
  }
  return best;
}

}  // namespace includelens

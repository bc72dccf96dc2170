// The routes that one unit still has to a file when one line is deleted.
#pragma once

#include <span>
#include <vector>

#include "graph/model/unit_walk.hpp"

namespace includelens {

/// One walk from the source serves all lines. A search goes backwards from its goal, and only through the
/// entries whose shortest route had the line.
class Detours {
public:
  /// `graph` must outlive it.
  explicit Detours(const UnitGraph& graph);

  /// Returns a shortest route from the source to one of `goals`, as `UnitWalk::linesTo` does, or nothing.
  std::vector<FileLine> around(FileLine deleted, std::span<const EntryIndex> goals) const;

private:
  struct Predecessor {
    EntryIndex from = 0;
    const UnitGraph::Edge* edge = nullptr;
  };
  std::span<const Predecessor> predecessorsOf(EntryIndex entry) const;

  const UnitGraph& graph_;
  UnitWalk walk_;
  std::vector<std::uint32_t> firstPredecessor_;
  std::vector<Predecessor> predecessors_;  ///< Those of one entry are in the order of the walk.
};

}  // namespace includelens

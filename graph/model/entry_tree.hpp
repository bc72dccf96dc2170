// The tree of includes in the order in which the compiler read them: which include entered each file.
#pragma once

#include <vector>

#include "graph/model/unit_graph.hpp"

namespace includelens {

class EntryTree {
public:
  /// `graph` must outlive the tree.
  explicit EntryTree(const UnitGraph& graph);

  /// A parent comes before its child. The source is its own parent.
  EntryIndex parentOf(EntryIndex entry) const { return arrivals_[entry].parent; }
  /// The line of the include in the parent; 0 for the source and for a forced include.
  std::uint32_t lineOf(EntryIndex entry) const { return arrivals_[entry].line; }
  /// Like `UnitWalk::linesTo`, but for the route that the compiler took from the source.
  std::vector<FileLine> linesTo(EntryIndex entry) const;

private:
  struct Arrival {
    EntryIndex parent = 0;
    std::uint32_t line = 0;
  };
  const UnitGraph* graph_;
  std::vector<Arrival> arrivals_;
};

}  // namespace includelens

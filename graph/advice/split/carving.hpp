// The first step of a split: the blocks move, and the old header includes the new one.
//
// No other file has to change for that. The includes that are then spare are left to the planner of advice,
// which repairs what relied on them.
#pragma once

#include "graph/advice/split/split_chooser.hpp"
#include "graph/patch/traced_text.hpp"

namespace includelens::advice {

struct Carving {
  std::string newPath;
  TracedText oldHeader;  ///< If the heavy blocks moved, its include of the new header is temporary.
  TracedText newHeader;  ///< The origins of its lines are in the old header too.
  /// These sorted edits restore the old header's code, with the `__FILE__` and `__LINE__` that it has now.
  std::vector<LineEdit> undo;
};

/// An empty `fileName` leaves the choice to `newHeaderPath`.
Carving carve(const IndexedGraph& merged, const BlockGraph& graph, const SplitChoice& choice,
              const std::string& fileName);

}  // namespace includelens::advice

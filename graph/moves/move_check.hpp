// Rescans the moved project, to check that each unit still reads the same files.
#pragma once

#include "graph/moves/moved_tree.hpp"

namespace includelens {

/// `rewritten` has the new texts by their old paths. Returns a sorted warning for each thing that will break.
std::vector<std::string> checkMove(const Snapshot& snapshot, const MovedTree& tree,
                                   const ReplacedTexts& rewritten, const TaskControl& control);

}  // namespace includelens

// Rescanning the moved project, to see that each unit still reads what it did.
#pragma once

#include "graph/moves/moved_tree.hpp"

namespace includelens {

/// `rewritten` has the new texts of files, by their old paths. Returns a sentence for each place that will go
/// wrong, sorted.
std::vector<std::string> checkMove(const Snapshot& snapshot, const MovedTree& tree,
                                   const ReplacedTexts& rewritten, const TaskControl& control);

}  // namespace includelens

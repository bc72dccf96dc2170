// How CMake's and Meson's files must name some files once those have moved.
#pragma once

#include "graph/moves/file_moves.hpp"

namespace includelens {

/// Adds the rewrites to the plan, and a warning for each mention whose new spelling is not certain.
/// `projectFiles` has the paths from before the move.
void planBuildFileEdits(const Snapshot& snapshot, std::span<const FileMove> moves, const MovedTree& tree,
                        const SuffixIndex& projectFiles, MovePlan& plan);

}  // namespace includelens

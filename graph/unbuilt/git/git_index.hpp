// Reads the names in git's index, as gitformat-index(5) describes it. libgit2 is not used, since it refuses a
// split or sparse index and would bring a network stack into every package.
#pragma once

#include <string>
#include <vector>

#include "graph/unbuilt/git/git_files.hpp"

namespace includelens {

/// The sorted paths, from the top of the repository, of the tracked C and C++ files and submodules. `idBytes`
/// is the size of an object's id. A damaged index gives the names before the damage.
std::vector<std::string> trackedCodeOf(GitFiles& files, const std::string& gitFolder, std::size_t idBytes);

}  // namespace includelens

// What nvcc adds to its host compiler's command. It comes from the toolkit's files, since nvcc is never run:
// nvcc hands its arguments to a shell.
#pragma once

#include <string>
#include <vector>

#include "graph/build/compilers/added_flags.hpp"

namespace includelens {

/// `nvccPaths` are the places where nvcc may be, best first. Plain C and C++ sources are not `cuda`.
std::vector<AddedFlag> flagsAddedByNvcc(const std::vector<std::string>& nvccPaths, bool cuda);

}  // namespace includelens

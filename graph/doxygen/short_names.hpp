// Under SHORT_NAMES a file's page and its two graphs get three numbers in a row, and nothing else says which
// is which.
#pragma once

#include <vector>

#include "graph/doxygen/drawing.hpp"
#include "graph/model/problem.hpp"

namespace includelens::doxygen {

/// Gives each such graph of one run its direction and its root's page. Those whose links do not confirm the
/// numbering are removed, and reported.
void identifyShortNamedGraphs(std::vector<Drawing>& drawings, std::vector<Problem>& problems);

}  // namespace includelens::doxygen

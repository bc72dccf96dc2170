// Finds the units that cannot be read to the end, mostly because the build has yet to generate a file. Such a
// file may include anything, so an edit to any header may affect them.
#pragma once

#include <map>
#include <string>

#include "graph/merged/merged_graph.hpp"

namespace includelens {

/// Maps each such unit to its missing source, or else to the first include that it cannot find.
std::map<UnitIndex, std::string> findMissingFiles(const MergedGraph& graph);

}  // namespace includelens

// Tells the findings that a change has brought from those that the project already had.
#pragma once

#include <vector>

#include "graph/check/check.hpp"

namespace includelens {

/// Removes the findings of `present` that `base` has too, on whatever line. `presentPathOf` says where a file
/// of the base is now.
void removeOldFindings(std::vector<Finding>& findings, const Scan& present, const Snapshot& base,
                       const PathRewriter& presentPathOf, const TaskControl& control);

}  // namespace includelens

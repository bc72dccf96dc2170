// Finds the changes that have made a group of `speed-up`'s plan unsafe. It runs no compiler.
#pragma once

#include <optional>
#include <vector>

#include "graph/check/check.hpp"

namespace includelens {

/// With a `focus`, it looks only at the group of that source, and reports only what lies there.
std::vector<Finding> findUnityClashes(const Snapshot& snapshot, std::optional<FileId> focus,
                                      const TaskControl& control);

}  // namespace includelens

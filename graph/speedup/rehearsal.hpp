// Preprocesses batches with the scanner, to see whether each source's files take the branches that they did.
#pragma once

#include <optional>
#include <span>

#include "graph/speedup/join_guard.hpp"
#include "graph/speedup/plan.hpp"

namespace includelens {

/// Returns for each batch the first unit that it changes, if there is one.
std::vector<std::optional<LeftOut>> rehearse(const JoinGuard& guard, std::span<const Batch> batches,
                                             const TaskControl& control);

}  // namespace includelens

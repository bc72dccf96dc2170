// Chooses the headers that are worth precompiling.
#pragma once

#include <span>

#include "graph/git/change_history.hpp"
#include "graph/speedup/join_guard.hpp"
#include "graph/speedup/plan.hpp"

namespace includelens {

/// Gives the plans, whose targets must compile alike, one list of headers to share, or none if no header
/// pays. It takes their groups as they are.
void chooseHeaders(const JoinGuard& guard, const ChangeHistory& history, std::span<TargetPlan* const> plans,
                   const TaskControl& control);

}  // namespace includelens

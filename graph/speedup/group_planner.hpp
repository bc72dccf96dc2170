// Decides which sources may be joined, has them grouped, and repairs the groups until they pass their tests.
#pragma once

#include "graph/git/change_history.hpp"
#include "graph/speedup/batch_tester.hpp"
#include "graph/speedup/plan_file.hpp"

namespace includelens {

/// Fills in each plan's groups, and its lone sources.
void planGroups(BatchTester& tester, const ChangeHistory& history, const StoredPlan& earlier,
                std::span<TargetPlan> plans);

}  // namespace includelens

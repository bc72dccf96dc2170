// Proving a plan with the units' own compilers, in as few runs as can be.
//
// All items are compiled at once, cheap units that show a header for the first time before the rest. A
// failure is traced through the names in its errors, and by bisection only if they say nothing. A unit is
// compiled again only if a text that it reads has changed, and without the edits only if it fails.
#pragma once

#include "graph/advice/branch_check.hpp"

namespace includelens::advice {

/// Afterwards, every unit at risk from the review's items has compiled with exactly its final texts, or
/// failed without them.
Verification verifyPlan(Review& review, BranchCheck& branches, const TaskControl& control);

}  // namespace includelens::advice

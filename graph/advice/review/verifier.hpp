// Proves with the units' own compilers that a plan leaves the program the same, in as few runs as possible.
//
// Each affected unit is compiled once without the edits, and then with all of them; small units that are the
// first to read a header go first. A failure is traced through the names in its errors, or else by bisection.
// A file is compiled again only if a text that it reads has changed. Once the loaded build has passed, its
// variants are tried in the same way.
#pragma once

#include "graph/advice/review/branch_check.hpp"

namespace includelens::advice {

/// Afterwards, with exactly the final texts of the review's items, every unit at risk has emitted the code
/// that it did before, and every edited header that compiled alone has done so again. So
/// have the variants that the result counts. Throws InputError if the disk is full.
Verification verifyPlan(Review& review, BranchCheck& branches, const TaskControl& control);

}  // namespace includelens::advice

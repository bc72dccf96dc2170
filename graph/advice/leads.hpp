// The expensive includes that only a few declarations need. No patch can be proved, but an expert would act.
#pragma once

#include "graph/advice/review/advice.hpp"
#include "graph/project/snapshot.hpp"

namespace includelens::advice {

/// The largest saving is first.
std::vector<Lead> findLeads(const Snapshot& snapshot, const TaskControl& control);

}  // namespace includelens::advice

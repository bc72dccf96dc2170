// Shows how a header's declarations are used, and plans, checks and measures a split of it.
#pragma once

#include "graph/advice/adviser.hpp"
#include "graph/advice/split/split_report.hpp"

namespace includelens::advice {

/// `index` must have been built from `snapshot`, for the header or for the whole build. This throws
/// InputError if a file that the split depends on has changed
/// on disk.
SplitReport splitWith(const AdviceIndex& index, const Snapshot& snapshot, const SplitRequest& request,
                      const TaskControl& control);

/// Returns the few splits of the whole build that save most, best first. None is verified.
std::vector<SplitHint> bestSplits(const AdviceIndex& index, const Snapshot& snapshot, bool editsPublic,
                                  const TaskControl& control);

}  // namespace includelens::advice

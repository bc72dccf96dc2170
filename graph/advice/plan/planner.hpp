// Choosing the includes to remove: greedily, by what each saves once its consumers are repaired.
#pragma once

#include <vector>

#include "graph/advice/plan/candidates.hpp"
#include "graph/advice/plan/draft.hpp"

namespace includelens::advice {

/// Most expensive first. Each saves something alone, and no two share a line.
std::vector<Removal> planRemovals(const Project& project, const Needs& needs, const BuildCosts& costs,
                                  const TaskControl& control);

struct PlannedItem {
  Removal lines;
  std::vector<Repair> repairs;  ///< All that it needs, whether or not the other items are applied.
  std::int64_t gain = 0;        ///< Alone, by estimate.
};

struct Plan {
  std::vector<PlannedItem> items;
  /// The removals that turned out impossible, each with the repair that cannot be made.
  std::vector<std::pair<Removal, Repair>> impossible;
};

Plan repairAll(const Project& project, const Needs& needs, const std::vector<Removal>& removals);

}  // namespace includelens::advice

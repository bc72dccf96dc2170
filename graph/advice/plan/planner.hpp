// Chooses the includes to remove: greedily, by what each saves after its repairs.
#pragma once

#include <vector>

#include "graph/advice/plan/candidates.hpp"
#include "graph/advice/plan/draft.hpp"

namespace includelens::advice {

/// The largest saving comes first. Each removal saves something alone, and no two share a line.
std::vector<Removal> planRemovals(const Project& project, const Needs& needs, const BuildCosts& costs,
                                  const TaskControl& control);

struct PlannedItem {
  Removal lines;
  std::vector<Repair> repairs;  ///< These suffice whether or not the other items are applied.
  std::int64_t gain = 0;        ///< It is an estimate for this item alone.
};

struct Plan {
  std::vector<PlannedItem> items;
  /// These removals proved impossible. Each comes with the repair that cannot be made.
  std::vector<std::pair<Removal, Repair>> impossible;
};

Plan repairAll(const Project& project, const Needs& needs, const std::vector<Removal>& removals);

}  // namespace includelens::advice

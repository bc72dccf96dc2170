// Chooses the includes to remove: greedily, by what each saves after its repairs.
#pragma once

#include <vector>

#include "graph/advice/plan/candidates.hpp"
#include "graph/advice/plan/draft.hpp"

namespace includelens::advice {

/// Returns the code bytes that an edit of one file must save.
std::int64_t pricePerFile(const MergedGraph& graph);
/// Returns the code bytes that these edits must save to be worth a maintainer's review.
std::int64_t priceOf(const Project& project, const Needs& needs, const Removal& lines,
                     std::span<const Repair> repairs);
/// Whether the settings turn this kind of edit off.
bool isDisabled(const Project& project, const Needs& needs, const Removal& lines,
                std::span<const Repair> repairs);

/// The largest saving comes first. Each removal saves something alone, and no two share a line.
std::vector<Removal> planRemovals(const Project& project, const Needs& needs, const BuildCosts& costs,
                                  bool editsPublic, const TaskControl& control);

/// Returns `settled`, and then those of the `optional` lines that pay for their edits when all go together.
Removal withoutLinesThatDoNotPay(const Project& project, const Needs& needs, Removal settled,
                                 const Removal& optional, const TaskControl& control);

struct PlannedItem {
  Removal lines;
  std::vector<Repair> repairs;  ///< These suffice whether or not the other items are applied.
  std::int64_t gain = 0;        ///< It is an estimate for this item alone.
};

struct Plan {
  std::vector<PlannedItem> items;
  /// These lines have to stay. Each comes with the repair that cannot be made.
  std::vector<std::pair<NodeLine, Repair>> impossible;
};

Plan repairAll(const Project& project, const Needs& needs, const std::vector<Removal>& removals);

}  // namespace includelens::advice

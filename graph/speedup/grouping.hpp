// Puts the sources that read the same headers into unity groups.
#pragma once

#include <map>
#include <vector>

#include "graph/speedup/join_guard.hpp"
#include "graph/speedup/plan.hpp"

namespace includelens {

struct GroupingRequest {
  std::vector<UnitIndex> units;  ///< These may be joined. They are in the target's order.
  /// Only units with the same number may be joined. A unit that is not listed has 0.
  const std::map<UnitIndex, std::size_t>& classes;
  /// An earlier plan had these groups. Each stays, without the members that no longer fit.
  std::vector<std::vector<UnitIndex>> earlier;
  std::size_t unitsInBuild = 0;
};

/// Adds each unit either to a group of the plan, or to those that it leaves alone.
void formGroups(const JoinGuard& guard, const GroupingRequest& request, TargetPlan& plan,
                const TaskControl& control);

}  // namespace includelens

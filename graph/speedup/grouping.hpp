// Puts the sources that read the same headers into unity groups.
#pragma once

#include <vector>

#include "graph/speedup/join_guard.hpp"
#include "graph/speedup/linkage.hpp"
#include "graph/speedup/plan.hpp"

namespace includelens {

struct GroupingRequest {
  std::vector<UnitIndex> units;  ///< These may be joined. They are in the target's order.
  const LinkClasses* classes = nullptr;
  /// An earlier plan had these groups. Each stays, without the members that no longer fit.
  std::vector<std::vector<UnitIndex>> earlier;
  std::size_t unitsInBuild = 0;
};

struct Grouping {
  std::vector<std::vector<UnitIndex>> groups;
  std::vector<LeftOut> alone;
};

/// Says why two units cannot be in one group. It is empty if they can.
std::string obstacleBetween(const JoinGuard& guard, const LinkClasses& classes, UnitIndex unit,
                            UnitIndex other);

Grouping formGroups(const JoinGuard& guard, const GroupingRequest& request, const TaskControl& control);

}  // namespace includelens

// Plans unity groups and precompiled headers, and repairs the plan until it passes its checks.
#pragma once

#include <optional>
#include <string>

#include "graph/project/snapshot.hpp"
#include "graph/speedup/plan.hpp"

namespace includelens {

struct SpeedUpRequest {
  /// If not, each target gets only a precompiled header of its own, and an earlier plan stays in force.
  bool replacesPlan = true;
  bool verify = false;
  std::optional<std::string> target;
};

/// This takes seconds, or with `verify` about as long as two unoptimised builds. Throws InputError.
SpeedUpPlan planSpeedUp(const Snapshot& snapshot, const SpeedUpRequest& request, const TaskControl& control);

/// Returns the headers of all the targets, each once, with the largest saving first.
std::vector<PrecompiledHeader> headersOf(const SpeedUpPlan& plan);

}  // namespace includelens

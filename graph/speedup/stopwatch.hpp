// Compiles a sample of the build with its real flags, with and without a plan.
#pragma once

#include <chrono>

#include "graph/speedup/plan.hpp"

namespace includelens {

/// Both times are the CPU time of the same units. The second has their share of building the headers.
struct TimedPlan {
  Seconds before;
  Seconds after;
  std::size_t units = 0;
};

/// It starts no batch once the budget is spent. Throws InputError if a compiler fails.
TimedPlan timePlan(const SpeedUpPlan& plan, std::chrono::seconds budget, const TaskControl& control);

}  // namespace includelens

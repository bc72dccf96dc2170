// Learns how long the compiler takes over each file, from a few units, and stores that for later runs.
#pragma once

#include <chrono>

#include "graph/model/file_kinds.hpp"
#include "graph/timing/stored_timings.hpp"

namespace includelens::timing {

struct UnitRemark {
  UnitIndex unit{};
  std::string reason;
};

struct Measurement {
  std::size_t units = 0;
  std::size_t unitsFromBuild = 0;  ///< Their traces were left by a build.
  /// The share of the build's code bytes that lies in timed files, including those timed by earlier runs.
  double coverage = 0;
  bool usedWholeBudget = false;
  std::vector<UnitRemark> scaledByBytes;  ///< Only the whole unit was timed.
  std::vector<UnitRemark> failed;
};

/// Throws InputError, and stores nothing, if no unit can be timed.
Measurement measure(const Scan& scan, const Ownership& ownership, const StoredTimings& stored,
                    std::chrono::seconds budget, const TaskControl& control);

}  // namespace includelens::timing

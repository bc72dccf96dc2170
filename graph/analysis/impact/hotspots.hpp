// The headers whose changes have caused the most rebuilding.
#pragma once

#include "graph/cost/build_costs.hpp"
#include "graph/git/change_history.hpp"

namespace includelens {

struct Hotspot {
  FileId file{};
  std::size_t commits = 0;
  Cost total;  ///< What the units that it rebuilds cost today, once for each commit.
};

/// Returns every included file that some commit changed, worst first: by seconds if there are timings.
std::vector<Hotspot> findHotspots(const BuildCosts& costs, const ChangeHistory& history);

}  // namespace includelens

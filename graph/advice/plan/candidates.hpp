// The lines, and groups of lines, that are worth trying to remove.
#pragma once

#include <vector>

#include "graph/advice/plan/needs.hpp"
#include "graph/cost/build_costs.hpp"

namespace includelens::advice {

/// These lines are removed together. The advice is named after the first.
using Removal = std::vector<NodeLine>;

struct Candidate {
  Removal lines;
  std::int64_t promise = 0;  ///< It estimates the code bytes saved if no repairs were needed.
};

std::vector<Candidate> findCandidates(const Project& project, const Needs& needs, const BuildCosts& costs,
                                      bool editsPublic);

}  // namespace includelens::advice

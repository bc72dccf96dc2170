// The lines, and groups of lines, that are worth trying to remove.
#pragma once

#include <vector>

#include "graph/advice/plan/needs.hpp"
#include "graph/cost/build_costs.hpp"

namespace includelens::advice {

/// Lines that go together. The first is the one that the advice is named after.
using Removal = std::vector<FileLine>;

struct Candidate {
  Removal lines;
  std::int64_t promise = 0;  ///< Roughly the code bytes that it would save if it needed no repairs.
};

std::vector<Candidate> findCandidates(const Project& project, const Needs& needs, const BuildCosts& costs);

}  // namespace includelens::advice

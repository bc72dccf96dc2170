#include "graph/proof/sample.hpp"

#include <string>

#include <doctest/doctest.h>

namespace includelens::advice {
namespace {

/// Returns an `x` for each candidate that is chosen.
std::string sampleOf(std::vector<SampleCandidate> candidates, std::int64_t allowance) {
  chooseSample(candidates, allowance);
  std::string marks;
  for (const SampleCandidate& candidate : candidates) marks += candidate.isChosen ? 'x' : '-';
  return marks;
}

TEST_CASE("a sample shows every change, even without an allowance") {
  CHECK(sampleOf({{{1}, 0, 1}, {{1, 2}, 0, 100}, {{3}, 0, 9}, {{3}, 0, 5}}, 0) == "-x-x");
  CHECK(sampleOf({{{1}, 0, 1}, {.changes = {1}, .cost = 9, .isChosen = true}}, 0) == "-x");
}

TEST_CASE("the allowance goes to likely failures first, and is shared between the builds") {
  CHECK(sampleOf({{{1}, 0, 1}, {{1}, 0, 2}, {.changes = {1}, .cost = 3, .isLikelyToFail = true}}, 4) ==
        "x-x");
  CHECK(sampleOf({{{}, 0, 2}, {{}, 0, 2}, {{}, 0, 2}, {{}, 1, 3}}, 7) == "xx-x");
  CHECK(sampleOf({{{1}, 0, 2}, {{1}, 0, 2}, {{2}, 1, 3}}, 7) == "xxx");
}

}  // namespace
}  // namespace includelens::advice

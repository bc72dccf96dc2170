#include "graph/proof/sample.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace includelens {

namespace {

using Candidates = std::vector<SampleCandidate*>;

/// Returns few and cheap candidates that show every change, beginning with those that are chosen already.
Candidates coverOf(Candidates order) {
  std::unordered_map<std::size_t, std::size_t> showers;
  for (const SampleCandidate* candidate : order) {
    for (const std::size_t change : candidate->changes) ++showers[change];
  }
  // One that alone shows some change is needed anyway, and may make others needless.
  std::unordered_map<const SampleCandidate*, std::pair<bool, double>> merits;
  for (const SampleCandidate* candidate : order) {
    merits[candidate] = {
        std::ranges::any_of(candidate->changes, [&](std::size_t change) { return showers[change] == 1; }),
        static_cast<double>(candidate->changes.size()) / static_cast<double>(candidate->cost + 1)};
  }
  std::ranges::stable_sort(order, std::greater(),
                           [&](const SampleCandidate* one) { return std::pair(one->isChosen, merits[one]); });
  Candidates cover;
  for (SampleCandidate* candidate : order) {
    std::size_t newlyShown = 0;
    for (const std::size_t change : candidate->changes) newlyShown += showers.erase(change);
    if (newlyShown > 0) cover.push_back(candidate);
  }
  return cover;
}

/// The builds take turns by what each has been given so far.
Candidates inOrderOfWorth(Candidates order) {
  std::ranges::stable_sort(
      order, {}, [](const SampleCandidate* one) { return std::pair(!one->isLikelyToFail, one->cost); });
  std::unordered_map<std::size_t, std::int64_t> given;
  std::unordered_map<const SampleCandidate*, std::int64_t> turns;
  for (const SampleCandidate* candidate : order)
    turns[candidate] = given[candidate->build] += candidate->cost;
  std::ranges::stable_sort(
      order, {}, [&](const SampleCandidate* one) { return std::pair(!one->isLikelyToFail, turns[one]); });
  return order;
}

}  // namespace

void chooseSample(std::span<SampleCandidate> candidates, std::int64_t allowance) {
  Candidates rest;
  for (SampleCandidate& candidate : candidates) rest.push_back(&candidate);
  for (SampleCandidate* candidate : coverOf(rest)) {
    if (!std::exchange(candidate->isChosen, true)) allowance -= candidate->cost;
  }
  std::erase_if(rest, [](const SampleCandidate* one) { return one->isChosen; });
  for (SampleCandidate* candidate : inOrderOfWorth(rest)) {
    candidate->isChosen = candidate->cost <= allowance;
    if (candidate->isChosen) allowance -= candidate->cost;
  }
}

}  // namespace includelens

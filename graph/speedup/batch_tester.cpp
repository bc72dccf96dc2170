#include "graph/speedup/batch_tester.hpp"

#include "graph/speedup/rehearsal.hpp"

namespace includelens {

std::string BatchTester::whyUntestable(UnitIndex unit) const {
  if (!guard.scan().isExact(unit)) return "its scan is inexact; `status` says why";
  return prover ? prover->whyUnproved(unit) : "";
}

std::vector<std::vector<LeftOut>> BatchTester::culpritsOf(std::span<const Batch> batches,
                                                          std::string_view activity) {
  const std::vector<std::optional<LeftOut>> changes = rehearse(guard, batches, control);
  std::vector<std::vector<LeftOut>> culprits(batches.size());
  parallelFor(control, prover ? activity : "", batches.size(), [&](std::size_t at, unsigned) {
    if (changes[at]) {
      culprits[at] = {*changes[at]};
    } else if (prover) {
      culprits[at] = prover->prove(batches[at]);
    }
  });
  return culprits;
}

}  // namespace includelens

// Puts batches through the checks that follow the guard: the rehearsal, and the proof if it was asked for.
#pragma once

#include <optional>

#include "graph/speedup/batch_prover.hpp"

namespace includelens {

struct BatchTester {
  const JoinGuard& guard;
  const TaskControl& control;
  std::optional<BatchProver> prover;

  /// Says why no batch with the unit can be tested. It is empty if one can.
  std::string whyUntestable(UnitIndex unit) const;
  /// Returns, for each batch, the units that keep it from passing.
  std::vector<std::vector<LeftOut>> culpritsOf(std::span<const Batch> batches, std::string_view activity);
};

}  // namespace includelens

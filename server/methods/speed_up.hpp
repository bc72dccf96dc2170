// The steps to a faster build, which `speed-up` ranks and the report opens with.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/methods/method.hpp"
#include "server/present/results.hpp"

namespace includelens {

struct SpeedUpStep {
  std::string kind, target, summary, command, reason;
  Saving saves;
  std::optional<bool> verified;
  std::string header;  ///< A split divides this one.
  JSON_FIELDS(kind, summary, command, saves, verified)
  JSON_FIELDS_IF_SET(target, reason, header)
};

/// Returns one step for each command, the best first. Nothing is compiled or timed.
std::vector<SpeedUpStep> stepsByCommand(const MethodContext& context);

}  // namespace includelens

#pragma once

#include "server/methods/method.hpp"

namespace includelens {

/// The scan, for a method that can fail a job. Throws InputError if no source could be read, since a gate
/// that has seen nothing would always pass.
inline const Scan& scanForGate(const MethodContext& context) {
  const Scan& scan = context.snapshot.requireScan();
  if (!scan.files().empty()) return scan;
  const std::vector<Problem>& problems = scan.database().problems;
  throw InputError(scan.database().path + ": " +
                   (problems.empty() ? "it names no source that can be read" : problems.back().message));
}

}  // namespace includelens

// Faults in a project's includes, and breaches of its own rules.
#pragma once

#include <string>
#include <vector>

#include "graph/model/chain.hpp"
#include "graph/project/check_settings.hpp"
#include "graph/project/snapshot.hpp"

namespace includelens {

struct Finding {
  CheckKind kind = CheckKind::cycle;
  FileLine at;
  std::string message;  ///< Whole without the chain.
  UnitIndex unit{};     ///< In which the chains lie.
  Chain chain;
  Chain earlierChain;  ///< For a missing guard: how the header arrived the first time.
};

/// Over every unit. Sorted by path and line.
std::vector<Finding> checkProject(const Snapshot& snapshot, const TaskControl& control);

/// The findings to show in an editor on one file, from a few of the units that read it.
/// Unresolved includes are left to the compiler's own language server.
std::vector<Finding> checkFile(const Snapshot& snapshot, FileId file);

/// A warning for each rule or budget that applies to no file, which is likely a slip.
std::vector<Problem> idleSettings(const Snapshot& snapshot);

}  // namespace includelens

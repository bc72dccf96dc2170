// Finds faults in a project's includes, and violations of its own rules.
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
  std::string message;  ///< It makes sense without the chain.
  UnitIndex unit{};     ///< The chains lie in this unit.
  Chain chain;
  Chain earlierChain;  ///< For a missing guard, this is how the header was first entered.
  /// The missing name, or the rule or budget. It tells findings in one file apart, whatever their lines.
  std::string subject;
  /// These two are empty unless the chain is one cycle of several that share files.
  std::vector<ScannedEdge> tangledIncludes;
  std::vector<FileLine> breakingLines;
};

/// Checks every unit. The findings are sorted by path and line. An include has one for each forbidden file.
std::vector<Finding> checkProject(const Snapshot& snapshot, const TaskControl& control);
/// Keeps, of an include's findings for one rule, the one with the shortest chain. Users mend them all at
/// once.
std::vector<Finding> withOneForEachInclude(std::vector<Finding> findings);

/// Returns the findings to show in an editor on one file, from a few of the units that read it. Unresolved
/// includes are left to the compiler's own language server.
std::vector<Finding> checkFile(const Snapshot& snapshot, FileId file);

/// Returns a warning for each rule or budget that applies to no file, which is probably a mistake.
std::vector<Problem> idleSettings(const Snapshot& snapshot);

}  // namespace includelens

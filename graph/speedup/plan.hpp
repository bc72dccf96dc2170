// Which sources of each target to compile together, and which headers to precompile for them.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "graph/speedup/precompiled_header.hpp"
#include "graph/speedup/targets.hpp"

namespace includelens {

/// One run of the compiler reads the headers, if there are any, and then the units' sources in this order.
struct Batch {
  std::vector<UnitIndex> units;
  std::vector<std::string> headers;  ///< They have their quotes or angle brackets.
};

/// A unit that a group or a precompiled header has to do without.
struct LeftOut {
  UnitIndex unit{};
  std::string reason;
};

struct TargetPlan {
  BuildTarget target;
  Cost cost;  ///< This is what its units cost with no plan.

  std::vector<std::vector<UnitIndex>> groups;  ///< Each is in the order in which the build joins them.
  std::vector<LeftOut> alone;
  Saving groupsSave;

  std::vector<PrecompiledHeader> headers;  ///< They are in the order in which to include them.
  std::vector<LeftOut> withoutHeaders;
  Saving headersSave;         ///< It is net of building and loading them, and beyond what the groups save.
  std::size_t headerSet = 0;  ///< Targets with the same number share one precompiled header.
  std::string headersRefusedBecause;

  /// Returns a batch for each group, and for each other unit that has the target's flags.
  std::vector<Batch> batches() const;
};

struct SpeedUpPlan {
  std::shared_ptr<const Scan> scan;  ///< The units are this one's: it is the build as it is with no plan.
  std::vector<TargetPlan> targets;
  /// Each grouped source has so many possible initialisers, which the proof has found harmless.
  std::map<UnitIndex, std::size_t> checkedInitialisers;
  std::size_t compilerRuns = 0;
};

/// Returns the text of a source that reads all of the batch. `pathFor` may redirect the sources.
std::string sourceTextOf(const Scan& scan, const Batch& batch, const PathRewriter& pathFor = {});

}  // namespace includelens

// Chooses the headers that are worth precompiling for one target.
#pragma once

#include "graph/merged/merged_graph.hpp"
#include "graph/speedup/targets.hpp"

namespace includelens::advice {

struct PrecompilePlan {
  std::vector<std::string> headers;  ///< These spellings are in the order in which to include them.
  /// These units must go without, since they set a macro that one of the headers tests.
  std::vector<UnitIndex> skippedUnits;
  Saving saves;  ///< It is net of building the precompiled header, and of loading it in each unit.
  Cost target;   ///< What all the units cost without it.
};

/// `candidates` come from `precompilableHeaders`. The plan has no headers if none pays.
PrecompilePlan choosePrecompiledHeaders(const Project& project, const BuildTarget& target,
                                        const std::vector<FileId>& candidates);

}  // namespace includelens::advice

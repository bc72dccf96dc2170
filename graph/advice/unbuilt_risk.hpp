// The files that an edit can break although no compiler checks them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "graph/advice/review/advice.hpp"
#include "graph/merged/merged_graph.hpp"

namespace includelens::advice {

/// Returns the paths of the files that no unit reads, and that reach `file`.
std::vector<std::string> unbuiltIncludersOf(const Snapshot& snapshot, const MergedGraph& graph, NodeId file,
                                            const TaskControl& control);

/// Takes out of `atRisk` the files that verification has compiled.
void dropCompiledFiles(std::vector<std::string>& atRisk, const std::optional<Verification>& verification);

}  // namespace includelens::advice

// The external headers that most of the build parses again and again.
#pragma once

#include "graph/advice/plan/advice.hpp"
#include "graph/merged/merged_graph.hpp"

namespace includelens::advice {

std::vector<PrecompiledHeader> headersToPrecompile(const Project& project, const TaskControl& control);

}  // namespace includelens::advice

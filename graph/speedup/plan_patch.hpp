// Writes a plan into the project's build files, as a patch or as lines to paste.
#pragma once

#include <string>

#include "graph/project/snapshot.hpp"
#include "graph/speedup/plan.hpp"

namespace includelens {

/// For CMake, the patch makes or replaces the plan's file, and includes that. It keeps what the earlier plan
/// says of targets that this one lacks. For other build systems it makes the headers to precompile.
std::string patchFor(const Snapshot& snapshot, const SpeedUpPlan& plan);

/// These four concern only the precompiled header of one target.
std::string headerTextOf(const TargetPlan& plan);
/// The path starts from the root.
std::string headerPathOf(const TargetPlan& plan);
/// The lines work in any folder that sees the target. They are empty unless it is CMake's.
std::string cmakeLinesOf(const Scan& scan, const TargetPlan& plan);
std::string mesonArgumentOf(const TargetPlan& plan);

}  // namespace includelens

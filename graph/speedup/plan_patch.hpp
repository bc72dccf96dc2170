// Writes a plan into the project's build files, as edits or as lines to paste.
#pragma once

#include <string>
#include <vector>

#include "graph/patch/line_edit.hpp"
#include "graph/project/snapshot.hpp"
#include "graph/speedup/plan.hpp"

namespace includelens {

/// For CMake, the edits make or replace the plan's file, and include that. They keep what the earlier plan
/// says of targets that this one lacks. For other build systems they make the headers to precompile.
std::vector<LineEdit> editsFor(const Snapshot& snapshot, const SpeedUpPlan& plan);

/// These four concern only the precompiled header of one target.
std::string headerTextOf(const TargetPlan& plan);
/// The path starts from the root.
std::string headerPathOf(const TargetPlan& plan);
/// The lines work in any folder that sees the target. They are empty unless it is CMake's.
std::string cmakeLinesOf(const Scan& scan, const TargetPlan& plan);
std::string mesonArgumentOf(const TargetPlan& plan);

}  // namespace includelens

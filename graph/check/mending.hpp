// The edits that mend findings: missing includes are added, and unused ones removed.
#pragma once

#include "graph/advice/line_adviser.hpp"
#include "graph/check/check.hpp"

namespace includelens {

/// Returns a patch for those of the findings that can be mended. Throws InputError if a file has changed.
std::string patchToMend(const Snapshot& snapshot, std::span<const Finding> findings,
                        const TaskControl& control);

/// Returns the edit that adds the includes which this line lacks. Throws InputError if there is none.
LineAdvice mendMissingAt(const Snapshot& snapshot, const std::string& path, std::uint32_t line,
                         const TaskControl& control);

}  // namespace includelens

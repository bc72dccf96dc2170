// Finds the headers that each project file must still reach, judged by the names that it uses.
#pragma once

#include "graph/advice/plan/need.hpp"

namespace includelens::advice {

inline std::uint32_t lineAfter(std::uint32_t line) { return line == anyLine ? anyLine : line + 1; }

/// Each file gets the needs that its includes meet today, with those for larger headers first.
Needs findNeeds(const Project& project, const TaskControl& control);

}  // namespace includelens::advice

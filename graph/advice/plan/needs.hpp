// Finds the headers that each project file must still reach, judged by the names that it uses.
#pragma once

#include "graph/advice/plan/need.hpp"

namespace includelens::advice {

inline std::uint32_t lineAfter(std::uint32_t line) { return line == anyLine ? anyLine : line + 1; }

/// Each file gets the needs that its includes meet today, with those for larger headers first.
Needs findNeeds(const Project& project, const TaskControl& control);

struct FilesToRead {
  NodeSet all;  ///< These get the needs for effects.
  NodeSet byGuess;
  NodeSet byGuard;  ///< The guard reads all the code of these, as no compiler will check the answer.
};
/// Reads only some files, and chooses no header for a repair. No includer is asked, so a header needs all
/// that could have an effect on one.
Needs findOwnNeeds(const Project& project, const FilesToRead& files, const TaskControl& control);

}  // namespace includelens::advice

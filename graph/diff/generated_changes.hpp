// The generated files that a change may have made different. Git has no earlier text of them to compare with.
#pragma once

#include <string>
#include <vector>

#include "graph/diff/base_build.hpp"

namespace includelens {

struct GeneratedChange {
  std::string output;  ///< A unit reads it, or would if it had been made.
  std::string input;   ///< This changed file leads to it.
  /// The output is missing or older than the input, or else the base has no build of its own to compare with.
  bool isUncompared = true;
};

/// Ninja's files say what each output is made from. In any other build, every file that is neither code nor
/// documentation may lead to all of them.
std::vector<GeneratedChange> findGeneratedChanges(const BaseBuild& base, const Snapshot& present,
                                                  const TaskControl& control);

}  // namespace includelens

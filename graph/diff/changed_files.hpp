// What the changes since a revision make the build compile again.
#pragma once

#include <string>
#include <vector>

#include "graph/diff/base_build.hpp"

namespace includelens {

/// Returns the files that a unit reads or embeds and that are new, moved or edited. It adds the source of
/// each other unit that is new, has another command, or now reads other files, as when a link leads
/// elsewhere. What is in doubt counts as changed: a generated file whose input has, and with changed build
/// files and no commands of the base's own, every source.
std::vector<std::string> filesChangedSince(const BaseBuild& base, const Snapshot& snapshot,
                                           const TaskControl& control);

}  // namespace includelens

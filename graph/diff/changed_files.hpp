// What the changes since a revision make the build compile again.
#pragma once

#include <string>
#include <vector>

#include "graph/diff/base_build.hpp"

namespace includelens {

/// Returns the files that a unit reads or embeds and that are new, moved or edited. It adds the source of
/// each other unit that is new, has another command, or now reads other files, as when a link leads
/// elsewhere.
std::vector<std::string> filesChangedSince(const BaseBuild& base, const Scan& present,
                                           const TaskControl& control);

}  // namespace includelens

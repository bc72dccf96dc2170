// Finds the includes that a header would not need if some of its functions were defined in a source.
#pragma once

#include <optional>

#include "graph/advice/plan/needs.hpp"
#include "graph/advice/split/header_blocks.hpp"
#include "graph/advice/split/split_report.hpp"

namespace includelens::advice {

/// Returns nothing unless moving the bodies would pay. The saving is measured by a rescan, in which the
/// header loses the includes and its own source gains them.
std::optional<InlineBodies> costlyBodiesIn(const Project& project, Needs needs, NodeId header,
                                           const HeaderBlocks& text, const TaskControl& control);

}  // namespace includelens::advice

// Each include's figures at the end of its line.
#pragma once

#include <vector>

#include "server/features/figures.hpp"

namespace includelens {

std::vector<protocol::InlayHint> inlayHints(const FeatureContext& context, protocol::Range range);

}  // namespace includelens

// The hover on an `#include`: a few lines, so that clangd's stays in view.
#pragma once

#include <optional>

#include "server/features/figures.hpp"

namespace includelens {

/// There is no hover outside an include, or while nothing is known of the line.
std::optional<protocol::Hover> hoverAt(const FeatureContext& context, protocol::Position position);

}  // namespace includelens

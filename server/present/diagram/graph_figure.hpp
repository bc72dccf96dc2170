// The wording of a drawn graph.
#pragma once

#include "server/present/diagram/diagram.hpp"
#include "server/present/diagram/figure.hpp"

namespace includelens {

enum class GraphKind : std::uint8_t { includes, includers, why, folders };

Figure figureOf(const Snapshot& snapshot, const Diagram& diagram, GraphKind kind);

}  // namespace includelens

// The wording of a drawn graph.
#pragma once

#include "graph/render/diagram.hpp"
#include "graph/render/figure.hpp"
#include "server/methods/method.hpp"

namespace includelens {

enum class GraphKind : std::uint8_t { includes, includers, why, folders };

Figure figureOf(const MethodContext& context, const Diagram& diagram, GraphKind kind);

}  // namespace includelens

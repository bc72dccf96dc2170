// What code outside the project stops getting from its public headers.
#pragma once

#include "graph/advice/review/review.hpp"

namespace includelens::advice {

/// There is a change for each public header that loses an include. A header that includes it may lose the
/// same.
std::vector<DownstreamChange> downstreamChangesOf(Review& review);

}  // namespace includelens::advice

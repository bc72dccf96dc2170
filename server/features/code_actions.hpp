// Actions on an include. Some editors have no lenses, so each thing that a lens does is here too.
#pragma once

#include <string>
#include <vector>

#include "server/features/figures.hpp"

namespace includelens {

/// `only` holds the kinds that the client asked for, if it named any.
std::vector<protocol::CodeAction> codeActions(const FeatureContext& context, protocol::Range range,
                                              const std::vector<std::string>& only);

}  // namespace includelens

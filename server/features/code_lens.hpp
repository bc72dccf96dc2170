// Lenses: who includes the file, at its top, and what each include pulls in.
#pragma once

#include <vector>

#include "server/features/figures.hpp"

namespace includelens {

std::vector<protocol::CodeLens> codeLenses(const FeatureContext& context);

}  // namespace includelens

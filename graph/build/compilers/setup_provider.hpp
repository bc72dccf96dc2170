#pragma once

#include <memory>

#include "graph/build/compilers/trust.hpp"
#include "graph/model/preprocessor_setup.hpp"

namespace includelens {

/// The provider runs compilers on demand and caches their answers, so keep it across database reloads.
std::shared_ptr<const SetupProvider> makeSetupProvider(TrustPolicy policy);

}  // namespace includelens

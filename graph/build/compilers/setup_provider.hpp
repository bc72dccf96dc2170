// The SetupProvider that asks real compilers.
#pragma once

#include <memory>

#include "graph/build/compilers/trust.hpp"
#include "graph/model/preprocessor_setup.hpp"

namespace includelens {

/// Runs nothing yet. It remembers what compilers said, so keep it across reloads of the database.
std::shared_ptr<const SetupProvider> makeSetupProvider(TrustPolicy policy);

}  // namespace includelens

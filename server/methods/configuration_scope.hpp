// Gives a method the param `configuration`, so that its own code sees a project with just the units in scope.
#pragma once

#include "server/methods/method.hpp"

namespace includelens {

/// Adds the argument, and wraps the method's functions as its `scope` asks.
void applyConfigurationScope(Method& method);

}  // namespace includelens

#pragma once

#include <string_view>

#include "graph/build/flags/flags.hpp"

namespace includelens {

/// Classifies an argument of GCC or Clang. If the result is `separate`, the caller supplies its value.
Flag classifyFlag(std::string_view argument);
/// Classifies an argument of `cl` or `clang-cl`.
Flag classifyMsvcFlag(std::string_view argument, DriverStyle style);

}  // namespace includelens

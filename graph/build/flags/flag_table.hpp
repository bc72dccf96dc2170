// The flags that we know.
#pragma once

#include <string_view>

#include "graph/build/flags/flags.hpp"

namespace includelens {

/// What an argument of GCC or Clang is. If the result is `separate`, the caller supplies its value.
Flag classifyFlag(std::string_view argument);
/// The same for `cl` and `clang-cl`.
Flag classifyMsvcFlag(std::string_view argument);

}  // namespace includelens

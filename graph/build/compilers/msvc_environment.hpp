#pragma once

#include "graph/model/database.hpp"

namespace includelens {

/// The entry of cl or clang-cl, with all that it would take from its environment written out as flags: CL,
/// _CL_, INCLUDE and the variables of `/external:env:`. So they are vetted, and the compiler is given none of
/// them.
CompileEntry withMsvcEnvironment(CompileEntry entry);

}  // namespace includelens

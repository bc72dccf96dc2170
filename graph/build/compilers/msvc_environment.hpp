#pragma once

#include "graph/model/database.hpp"

namespace includelens {

/// The value of an environment variable: the one that the entry sets, or else this process's.
std::string variableOf(const CompileEntry& entry, const std::string& name);

/// Writes out as flags what cl or clang-cl would take from CL, _CL_, INCLUDE and the variables of
/// `/external:env:`. They are then vetted like any other flag, and the compiler never gets the variables.
CompileEntry withMsvcEnvironment(CompileEntry entry);

}  // namespace includelens

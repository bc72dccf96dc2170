// Names for units: `src/a.cpp#app`, the source and the target that it is built for.
#pragma once

#include <span>
#include <string>

#include "graph/model/database.hpp"

namespace includelens {

/// An id depends on no other entry, unless two would be the same.
void assignUnitIds(std::span<CompileEntry> entries, const std::string& root);

}  // namespace includelens

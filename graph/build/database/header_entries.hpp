#pragma once

#include <vector>

#include "graph/model/database.hpp"

namespace includelens {

/// Bazel's extractors and compdb give each header an entry for clangd's sake, by repeating or imitating the
/// command of a source. Nothing builds those, so this drops them. Precompiled headers and header units stay.
void dropHeaderEntries(std::vector<CompileEntry>& entries);

}  // namespace includelens

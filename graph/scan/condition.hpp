// Evaluates the expression of an `#if`.
#pragma once

#include "graph/scan/expander.hpp"

namespace includelens::scan {

/// Reads all that `expander` was started on. Throws DirectiveError.
bool evaluateCondition(Expander& expander);

}  // namespace includelens::scan

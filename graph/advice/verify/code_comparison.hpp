// Whether a unit emits the same program after an edit.
#pragma once

#include <string>

#include "graph/advice/verify/emitted_code.hpp"

namespace includelens::advice {

struct CodeComparison {
  /// The most telling difference, such as "the code of `f()` changes". Empty if there is none.
  std::string difference;
  /// Inline definitions that went with the unused local functions that called them. They matter only to
  /// another unit that leaves them undefined.
  std::vector<Symbol> dropped;
};

/// Global symbols are paired by name, and local ones by the places that refer to them.
CodeComparison compareCode(const EmittedCode& before, const EmittedCode& after, const SymbolTable& symbols);

/// Demangled, in backquotes.
std::string symbolText(const SymbolTable& symbols, Symbol symbol);

}  // namespace includelens::advice

// Decides whether a unit emits the same program after an edit.
#pragma once

#include <string>

#include "graph/proof/emitted_code.hpp"

namespace includelens {

struct CodeComparison {
  /// This is the most informative difference, such as "the code of `f()` changes", or is empty.
  std::string difference;
  /// These inline definitions disappeared with the unused local functions that called them. They matter only
  /// to another unit that leaves them undefined.
  std::vector<Symbol> dropped;
};

/// Global symbols are paired by name, and local ones by the places that refer to them.
CodeComparison compareCode(const EmittedCode& before, const EmittedCode& after, const SymbolTable& symbols);

/// Returns the demangled name in backquotes.
std::string symbolText(const SymbolTable& symbols, Symbol symbol);

}  // namespace includelens

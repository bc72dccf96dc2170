// Decides whether a unit emits the same program after an edit.
#pragma once

#include <functional>
#include <span>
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

/// Returns for each of the parts how it differs in a unit that joins them all, or an empty string. Only the
/// variables that `isConstant` accepts, by their plain names, may come to be shared.
std::vector<std::string> compareJoinedCode(std::span<const EmittedCode* const> parts,
                                           const EmittedCode& joined, const SymbolTable& symbols,
                                           const std::function<bool(std::string_view name)>& isConstant);

/// Returns the demangled name in backquotes.
std::string symbolText(const SymbolTable& symbols, Symbol symbol);

}  // namespace includelens

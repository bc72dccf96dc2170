// Divides a passage into statements, and finds where each gets its local names from.
#pragma once

#include "graph/names/text/declaration_head.hpp"

namespace includelens {

/// A statement ends with `;` or a brace. Each parameter of a function is one, and so is what precedes them.
struct Statement {
  Tokens tokens;
  std::vector<std::size_t> declarators;  ///< These are the sorted positions of the names that it declares.
  /// These statements declare a name that it has. The first always counts, as it has the class and the
  /// result.
  std::vector<std::uint32_t> sources;
};

/// The statements cover all of `tokens`, in order.
std::vector<Statement> statementsOf(Tokens tokens);

}  // namespace includelens

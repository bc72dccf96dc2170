#pragma once

#include "graph/names/text/declaration_head.hpp"

namespace includelens {

/// Returns the sorted positions of the names that the tokens declare in any scope, as far as their shape
/// shows.
std::vector<std::size_t> declaratorsIn(Tokens tokens);
/// Returns those names, sorted.
std::vector<std::string_view> localNamesIn(Tokens tokens);

}  // namespace includelens

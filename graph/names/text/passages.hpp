// Divides a text into its functions and other declarations, and says what compiling shows of each.
#pragma once

#include "graph/names/text/declaration_head.hpp"

namespace includelens {

struct Passage {
  enum class Kind : std::uint8_t {
    declaration,  ///< It evaluates nothing, so it is right if it compiles.
    emitted,      ///< It is a function that is always emitted.
    /// It is a template, an inline function or an initialiser, which may compile and emit nothing.
    dormant,
  };
  Tokens tokens;
  Kind kind = Kind::declaration;
  std::vector<std::string_view> classes;  ///< It is within these, so it can use their members.
};

/// The result points into `code`, and is in its order.
std::vector<Passage> passagesOf(Tokens code, bool isSource);

}  // namespace includelens

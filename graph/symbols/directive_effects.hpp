// What a text's directives leave behind for the code after it, and what they ask of the code before it.
#pragma once

#include <string_view>
#include <vector>

#include "graph/lex/code_tokens.hpp"

namespace includelens {

/// The pragmas that are still in force at the end of a text.
struct LastingPragmas {
  int depth = 0;      ///< Pushes less pops.
  bool sets = false;  ///< It changes a setting that no push of its own has saved.

  explicit operator bool() const { return depth != 0 || sets; }
};

struct DirectiveEffects {
  struct Macro {
    std::string_view name;
    /// False for a default under `#ifndef`, and for a directive that is commented out.
    bool overrides = false;
    bool isDefined = false;
    bool isUndefinedFirst = false;  ///< The text expects it to have an earlier definition.
  };
  /// Those that it leaves defined, undefines without having defined them, or sets in other configurations.
  std::vector<Macro> macros;
  std::vector<std::string_view> tested;  ///< By its conditions, apart from its guard.
  LastingPragmas codePragmas;
  LastingPragmas warningPragmas;
};

/// The result points into the same text as the tokens.
DirectiveEffects directiveEffectsOf(const TokenizedText& text);

}  // namespace includelens

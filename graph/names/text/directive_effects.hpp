// How a text's directives affect the code after it, and which macros they test.
#pragma once

#include <string_view>
#include <vector>

#include "graph/lex/code_tokens.hpp"

namespace includelens {

/// These pragmas are still in force at the end of a text.
struct LastingPragmas {
  int depth = 0;      ///< This is the pushes minus the pops.
  bool sets = false;  ///< It changes a setting that no push of its own has saved.

  explicit operator bool() const { return depth != 0 || sets; }
};

struct DirectiveEffects {
  struct Macro {
    std::string_view name;
    /// This is false for a default under `#ifndef`, and for a directive that is commented out.
    bool overrides = false;
    bool isDefined = false;
    bool isUndefinedFirst = false;  ///< The text expects it to have an earlier definition.
  };
  /// The text leaves these defined, only undefines them, or sets them in other configurations.
  std::vector<Macro> macros;
  std::vector<std::string_view> tested;  ///< Its conditions, apart from its guard, test these macros.
  LastingPragmas codePragmas;
  LastingPragmas warningPragmas;
};

/// The result points into the same text as the tokens.
DirectiveEffects directiveEffectsOf(const TokenizedText& text);

}  // namespace includelens

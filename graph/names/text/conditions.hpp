// Which lines of a text lie under a condition other than its include guard.
#pragma once

#include <span>

#include "graph/lex/code_tokens.hpp"

namespace includelens {

/// Whether the first condition is an include guard. A few declarations may follow its `#endif`.
bool hasMacroGuard(const TokenizedText& tokens);

/// The tokens must outlive it.
class Conditions {
public:
  explicit Conditions(const TokenizedText& tokens);

  bool surround(std::uint32_t line) const;

private:
  std::span<const CodeDirective> directives_;
  std::uint32_t guardEnd_;  ///< It is 0 if there is no guard.
};

}  // namespace includelens

// Where a file's includes stand, and where a new line can go.
#pragma once

#include <string_view>
#include <vector>

#include "graph/lex/code_tokens.hpp"
#include "graph/lex/include_lines.hpp"

namespace includelens {

struct PlacedInclude : IncludeLine {
  bool inBraces = false;
  bool markedToKeep = false;  ///< By an IWYU pragma.
  bool sharesLine = false;    ///< With the end of a comment that began earlier.
};

struct Layout {
  std::vector<PlacedInclude> includes;
  /// Lines put before this one follow the opening includes, precede all code, and are in no condition but the
  /// guard.
  std::uint32_t preambleEnd = 1;
  std::uint32_t unendedLine = 0;  ///< The last, if it has no line end.
  bool hasCode = false;
  std::string_view lineEnd = "\n";

  const PlacedInclude* includeAt(std::uint32_t line) const;
};

Layout layoutOf(std::string_view text, const TokenizedText& tokens);

/// Whether the first condition is an include guard around the whole text.
bool hasMacroGuard(const TokenizedText& tokens);

}  // namespace includelens

// Where a file's includes stand, and where a new line can go.
#pragma once

#include <string_view>
#include <vector>

#include "graph/lex/code_tokens.hpp"
#include "graph/lex/include_lines.hpp"

namespace includelens {

struct PlacedInclude : IncludeLine {
  bool inBraces = false;  ///< Or after a module's declaration, where its text likewise becomes part of that.
  bool markedToKeep = false;  ///< An IWYU pragma keeps it.
  bool isExported = false;    ///< An IWYU pragma makes its names those of the includer.
  bool isInList = false;      ///< Most of the file's many includes are from its folder, as in an umbrella.
  bool sharesLine = false;    ///< A comment that began earlier ends on its line.
};

struct Layout {
  std::vector<PlacedInclude> includes;
  /// A line inserted before this one follows the opening includes, precedes all code, and is unconditional.
  std::uint32_t preambleEnd = 1;
  std::uint32_t unendedLine = 0;  ///< This is the last line, if it has no line ending.
  bool hasCode = false;
  /// It is a wrapper or an umbrella: it has no code, and is there for what it includes.
  bool onlyIncludes = false;
  bool declaresModule = false;
  std::string_view lineEnd = "\n";

  const PlacedInclude* includeAt(std::uint32_t line) const;
};

Layout layoutOf(std::string_view text, const TokenizedText& tokens);

}  // namespace includelens

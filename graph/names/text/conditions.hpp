// Which lines of a text lie under a condition other than its include guard.
#pragma once

#include <map>
#include <span>
#include <vector>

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

/// Says which lines lie in a branch that the build skips.
class SkippedLines {
public:
  /// `skippedBranches` are the sorted lines of those branches' directives.
  SkippedLines(const TokenizedText& tokens, const std::vector<std::uint32_t>& skippedBranches);

  bool has(std::uint32_t line) const {
    const auto range = firstByEnd_.upper_bound(line);
    return range != firstByEnd_.end() && range->second < line;
  }

private:
  std::map<std::uint32_t, std::uint32_t> firstByEnd_;
};

}  // namespace includelens

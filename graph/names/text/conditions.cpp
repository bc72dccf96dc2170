#include "graph/names/text/conditions.hpp"

#include <algorithm>

#include "graph/support/sorted.hpp"

namespace includelens {
namespace {

std::uint32_t endOfGuard(const TokenizedText& tokens) {
  const auto end = tokens.directives.end();
  const auto opening =
      std::ranges::find_if(tokens.directives, [](const CodeDirective& d) { return d.name != "pragma"; });
  if (end - opening < 3 || !opening->name.starts_with("if")) return 0;
  const auto closing = std::find_if(opening, end, [](const CodeDirective& d) { return d.conditions == 0; });
  const CodeDirective& definition = opening[1];
  if (closing == end || definition.name != "define" || definition.tokens.empty() ||
      std::ranges::count(opening->tokens, definition.tokens[0].text, &CodeToken::text) == 0)
    return 0;
  if (closing + 1 == end && (tokens.code.empty() || tokens.code.back().line < closing->line))
    return closing->line;
  // With something after it, the group must hold the start of the code, or it only gives a macro a default.
  const bool holdsCode =
      !tokens.code.empty() && tokens.code[0].line > opening->line && tokens.code[0].line < closing->line;
  const bool hasElse = std::any_of(
      opening, closing, [](const CodeDirective& d) { return d.conditions == 1 && d.name.starts_with("el"); });
  return opening->name == "ifndef" && holdsCode && !hasElse ? closing->line : 0;
}

}  // namespace

bool hasMacroGuard(const TokenizedText& tokens) { return endOfGuard(tokens) != 0; }

SkippedLines::SkippedLines(const TokenizedText& tokens, const std::vector<std::uint32_t>& skippedBranches) {
  const std::span<const CodeDirective> directives = tokens.directives;
  for (auto branch = directives.begin(); branch != directives.end(); ++branch) {
    if (!holds(skippedBranches, branch->line) || has(branch->line)) continue;
    const auto end = std::find_if(branch + 1, directives.end(), [&](const CodeDirective& later) {
      return later.conditions < branch->conditions ||
             (later.conditions == branch->conditions && later.name.starts_with("el"));
    });
    firstByEnd_[end == directives.end() ? UINT32_MAX : end->line] = branch->line;
  }
}

Conditions::Conditions(const TokenizedText& tokens)
    : directives_(tokens.directives), guardEnd_(endOfGuard(tokens)) {}

bool Conditions::surround(std::uint32_t line) const {
  const auto later = std::ranges::upper_bound(directives_, line, {}, &CodeDirective::line);
  return later != directives_.begin() && std::prev(later)->conditions > (line < guardEnd_ ? 1 : 0);
}

}  // namespace includelens

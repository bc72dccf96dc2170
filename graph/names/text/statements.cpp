#include "graph/names/text/statements.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "graph/names/text/local_names.hpp"
#include "graph/support/sorted.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

/// Returns the positions of the `(` and the commas of a function's parameters. A macro's arguments declare
/// nothing, and stay with their macro.
std::vector<std::size_t> parameterBreaksIn(Tokens tokens, const std::vector<std::size_t>& declarators) {
  std::size_t open = 0;
  while (open < tokens.size() && !isAmong(tokens[open].text, "( { ; =")) open = nextOutside(tokens, open);
  if (open == 0 || open >= tokens.size() || !tokens[open].is('(') || looksLikeMacro(tokens[open - 1].text))
    return {};
  const std::size_t end = afterGroup(tokens, open);
  if (!tokens.back().is('}') ||
      std::ranges::none_of(declarators, [&](std::size_t at) { return at > open && at < end; }))
    return {};
  std::vector<std::size_t> breaks{open};
  for (std::size_t at = open + 1; at < end; at = nextOutside(tokens, at)) {
    if (tokens[at].is(',') || at + 1 == end) breaks.push_back(at);
  }
  return breaks;
}

}  // namespace

std::vector<Statement> statementsOf(Tokens tokens) {
  const std::vector<std::size_t> declarators = declaratorsIn(tokens);
  const std::vector<std::size_t> breaks = parameterBreaksIn(tokens, declarators);
  std::vector<Statement> statements;
  std::vector<std::size_t> declared;
  for (std::size_t at = 0, start = 0; at < tokens.size(); ++at) {
    if (tokens[at].isName() && holds(declarators, at)) declared.push_back(at - start);
    const bool ends = tokens[at].is(';') || tokens[at].is('{') || tokens[at].is('}') || holds(breaks, at);
    if (!ends && at + 1 < tokens.size()) continue;
    statements.push_back({tokens.subspan(start, at + 1 - start), std::exchange(declared, {}), {0}});
    start = at + 1;
  }
  // A long function may declare `i` a thousand times, so each name leads to its latest declaration, and that
  // to the one before.
  std::map<std::string_view, std::uint32_t> latest;
  for (std::uint32_t index = 0; index < statements.size(); ++index) {
    Statement& statement = statements[index];
    for (const CodeToken& token : statement.tokens) {
      const auto earlier = token.isName() ? latest.find(token.text) : latest.end();
      if (earlier != latest.end()) statement.sources.push_back(earlier->second);
    }
    for (const std::size_t at : statement.declarators) latest[statement.tokens[at].text] = index;
    sortUnique(statement.sources);
  }
  return statements;
}

}  // namespace includelens

#include "graph/names/text/conditional_supply.hpp"

#include <algorithm>
#include <map>
#include <string>

#include "graph/names/text/standard_names.hpp"

namespace includelens {
namespace {

/// Each open `#if` group has a text, which is equal for two branches only if both are taken or neither is.
using OpenBranches = std::vector<std::string>;

/// Returns the branches that are open after each directive.
std::vector<OpenBranches> branchesAfter(std::span<const CodeDirective> directives) {
  std::map<std::string_view, int> timesSet;
  std::vector<OpenBranches> after;
  OpenBranches open;
  for (const CodeDirective& directive : directives) {
    open.resize(directive.conditions);
    if ((directive.name == "define" || directive.name == "undef") && !directive.tokens.empty())
      ++timesSet[directive.tokens[0].text];
    if (!open.empty() && (directive.name.starts_with("if") || directive.name.starts_with("el"))) {
      (open.back() += '#') += directive.name;
      for (const CodeToken& token : directive.tokens)
        open.back().append(" ").append(token.text).append(timesSet[token.text], '\'');
    }
    after.push_back(open);
  }
  return after;
}

}  // namespace

std::set<std::string_view> namesSuppliedUnderConditions(const TokenizedText& text, const Layout& layout) {
  const std::span<const CodeDirective> directives = text.directives;
  std::multimap<std::string_view, std::size_t> includes;
  for (std::size_t at = 0; at < directives.size(); ++at) {
    const std::span<const CodeToken> tokens = directives[at].tokens;
    // Only a line that the layout calls conditional is sure to stay.
    const PlacedInclude* include = layout.includeAt(directives[at].line);
    if (include == nullptr || !include->conditional || tokens.empty()) continue;
    const std::string_view written = textAcross(tokens);
    if (written.size() > 2 && written[0] == '<' &&
        isStandardHeaderName(written.substr(1, written.size() - 2)))
      includes.emplace(written.substr(1, written.size() - 2), at);
  }
  if (includes.empty()) return {};

  const std::vector<OpenBranches> branches = branchesAfter(directives);
  const auto isSupplied = [&](const CodeToken& token, std::string_view header) {
    const std::size_t above =
        std::ranges::upper_bound(directives, token.line, {}, &CodeDirective::line) - directives.begin();
    const auto [first, end] = includes.equal_range(header);
    return std::any_of(first, end, [&](const auto& include) {
      return include.second < above && std::ranges::all_of(
                                           branches[include.second],
                                           [&](const std::string& branch) {
                                             return std::ranges::count(branches[above - 1], branch) > 0;
                                           });
    });
  };
  std::map<std::string_view, bool> areAllSupplied;
  const auto read = [&](std::span<const CodeToken> tokens) {
    for (const CodeToken& token : tokens) {
      if (!token.isName() || !areAllSupplied.try_emplace(token.text, true).first->second) continue;
      const std::vector<std::string_view> headers = standardHeadersOf(token.text, true);
      areAllSupplied[token.text] = !headers.empty() && isSupplied(token, headers[0]);
    }
  };
  read(text.code);
  read(text.otherCode);
  for (const CodeDirective& directive : directives) {
    if (directive.name != "include") read(directive.tokens);
  }
  std::set<std::string_view> names;
  for (const auto& [name, supplied] : areAllSupplied) {
    if (supplied) names.insert(name);
  }
  return names;
}

}  // namespace includelens

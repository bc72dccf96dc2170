#include "graph/proof/library_guards.hpp"

#include <algorithm>
#include <set>

#include "graph/lex/code_tokens.hpp"
#include "graph/names/text/conditions.hpp"

namespace includelens {
namespace {

/// Whether the directives begin with `#ifndef X_H`, `#include <x.h>` and `#endif`, where x.h defines X_H.
bool repeatsGuardOfInclude(const LibraryGuards::Macros& macros, std::span<const CodeDirective> directives) {
  if (directives.size() < 3 || directives[0].name != "ifndef" || directives[0].tokens.empty() ||
      directives[1].name != "include" || directives[2].name != "endif" ||
      directives[2].line != directives[0].line + 2)
    return false;
  std::string included;
  for (const CodeToken& token : directives[1].tokens) included += token.text;
  return macros.isDefinedBy && macros.isDefinedBy(directives[0].tokens[0].text, included);
}

}  // namespace

LibraryGuards::LibraryGuards(const std::string& text, const Macros& macros) : branches_(1) {
  const TokenizedText tokens = tokenizeCode(text);
  const std::vector<CodeDirective>& directives = tokens.directives;
  std::set<std::string_view> setHere;
  for (const CodeDirective& directive : directives) {
    if ((directive.name == "define" || directive.name == "undef") && !directive.tokens.empty()) {
      setHere.insert(directive.tokens[0].text);
    }
  }
  struct Group {
    std::uint32_t parent = 0;
    std::uint32_t branch = 0;
    bool testsLibrary = false;
    bool testsProject = false;
  };
  std::vector<Group> open(1);
  for (const CodeDirective& directive : directives) {
    if (directive.name == "endif" && open.size() > 1) open.pop_back();
    if (directive.name.starts_with("if")) {
      open.push_back({.parent = open.back().branch});
    } else if (!directive.name.starts_with("el") || open.size() == 1) {
      continue;
    }
    Group& group = open.back();
    group.testsLibrary |=
        repeatsGuardOfInclude(macros, std::span(directives).subspan(&directive - directives.data()));
    for (const CodeToken& token : directive.tokens) {
      if (!token.isName()) continue;
      group.testsLibrary |= token.text[0] == '_' || setHere.contains(token.text) ||
                            (macros.isOfLibrary && macros.isOfLibrary(token.text));
      group.testsProject |= macros.isOfProject(token.text);
    }
    group.branch = static_cast<std::uint32_t>(branches_.size());
    const bool wholeFile = group.branch == 1 && hasMacroGuard(tokens);
    branches_.push_back({group.parent, !wholeFile && group.testsLibrary && !group.testsProject});
  }
}

bool LibraryGuards::explain(std::span<const std::uint32_t> before,
                            std::span<const std::uint32_t> after) const {
  const auto isExplained = [&](std::uint32_t branch) {
    if (branch >= branches_.size()) return false;
    // A guard also explains the branches nested in it, unless both scans took the enclosing branch.
    for (; branch != 0; branch = branches_[branch].parent) {
      if (std::ranges::binary_search(before, branch) && std::ranges::binary_search(after, branch)) break;
      if (branches_[branch].guards) return true;
    }
    return false;
  };
  std::vector<std::uint32_t> differing;
  std::ranges::set_symmetric_difference(before, after, std::back_inserter(differing));
  return std::ranges::all_of(differing, isExplained);
}

}  // namespace includelens

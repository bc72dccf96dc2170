#include "graph/lex/source_builder.hpp"

#include <algorithm>

namespace includelens::lex {
namespace {

std::string_view leadingName(std::string_view text) {
  if (text.empty() || isDigit(text.front())) return {};
  return text.substr(0, static_cast<std::size_t>(std::ranges::find_if_not(text, isNameByte) - text.begin()));
}

bool hasNoEffectOnIncludes(std::string_view keyword) {
  return keyword == "warning" || keyword == "ident" || keyword == "sccs" || keyword == "assert" ||
         keyword == "unassert";
}

}  // namespace

void SourceBuilder::addDirective(std::uint32_t line, std::string_view keyword, std::string_view rest) {
  using enum DirectiveKind;
  if (keyword == "define") return addNamed(line, define, rest);
  if (keyword == "endif") return region_ == 0 ? addProblem(line, "#endif without #if") : closeBranch(false);
  if (keyword == "if") return addBranch(line, ifExpression, rest);
  if (keyword == "ifdef") return addBranch(line, ifDefined, rest);
  if (keyword == "ifndef") return addBranch(line, ifUndefined, rest);
  if (keyword == "else") return addBranch(line, elseBranch, {});
  if (keyword == "undef") return addNamed(line, undef, rest);
  if (keyword == "elif") return addBranch(line, elifExpression, rest);
  if (keyword == "pragma") return addPragma(line, rest);
  if (keyword == "elifdef" || keyword == "elifndef") {
    file_.sensitiveTo |= rule::noElifdef;
    const DirectiveKind kind = keyword == "elifdef" ? elifDefined : elifUndefined;
    if ((rules_ & rule::noElifdef) == 0) return addBranch(line, kind, rest);
  }
  if (keyword == "error") {
    add(line, error, rest);
  } else if (keyword == "embed") {
    add(line, embed, rest);
  } else if (keyword == "line") {
    add(line, renumber, rest);
  } else if (!keyword.empty() && isDigit(keyword.front())) {
    add(line, renumber, std::string(keyword) + ' ' + std::string(rest));
  } else if (!hasNoEffectOnIncludes(keyword) && !(keyword.empty() && rest.empty())) {
    add(line, invalid, "unknown directive #" + std::string(keyword));
  }
}

void SourceBuilder::addInclude(std::uint32_t line, DirectiveKind kind, IncludeStyle style,
                               std::string_view name) {
  const bool computed = style == IncludeStyle::computed;
  Directive& directive = add(line, kind, computed ? name : std::string_view());
  directive.style = style;
  if (!computed) directive.name = names_.intern(name);
}

void SourceBuilder::addProblem(std::uint32_t line, std::string message) {
  constexpr std::size_t maxProblems = 20;  // A binary file can have one on every line.
  if (file_.problems.size() < maxProblems) file_.problems.push_back({line, std::move(message)});
}

Directive& SourceBuilder::add(std::uint32_t line, DirectiveKind kind, std::string_view body) {
  Directive& directive = file_.directives.emplace_back();
  directive.kind = kind;
  directive.rules = rules_;
  directive.region = region_;
  directive.line = line;
  directive.bodySize = static_cast<std::uint32_t>(body.size());
  file_.bodies.insert(file_.bodies.end(), body.begin(), body.end());
  return directive;
}

void SourceBuilder::addNamed(std::uint32_t line, DirectiveKind kind, std::string_view rest) {
  const std::string_view name = leadingName(rest);
  if (name.empty()) {
    add(line, DirectiveKind::invalid, "the macro name is missing");
    return;
  }
  const std::string_view body = kind == DirectiveKind::define ? rest.substr(name.size()) : std::string_view();
  const NameId id = add(line, kind, body).name = names_.intern(name);
  if (kind == DirectiveKind::define) noteOwnGuards(id, name);
}

void SourceBuilder::noteOwnGuards(NameId name, std::string_view spelling) {
  constexpr int maxLevels = 8;  // Keeps lexing linear however deeply conditions nest.
  std::uint32_t index = region_;
  for (int level = 0; index != 0 && level < maxLevels; ++level, index = file_.regions[index].parent) {
    Region& region = file_.regions[index];
    if (region.ownGuard != noName) continue;
    if (conditionMentions(index, name, spelling) || conditionMentions(region.earlierBranch, name, spelling)) {
      region.ownGuard = name;
    }
  }
}

bool SourceBuilder::conditionMentions(std::uint32_t region, NameId name, std::string_view spelling) const {
  if (region == 0) return false;
  const Directive& branch = file_.directives[file_.regions[region].directive];
  constexpr std::uint32_t maxGuardConditionLength = 1024;
  const std::string_view text(file_.bodies.data() + conditionOffsets_[region],
                              std::min(branch.bodySize, maxGuardConditionLength));
  for (std::size_t at = text.find(spelling); at != std::string_view::npos; at = text.find(spelling, at + 1)) {
    if ((at == 0 || !isNameByte(text[at - 1])) && leadingName(text.substr(at)) == spelling) return true;
  }
  return branch.name == name;
}

void SourceBuilder::addPragma(std::uint32_t line, std::string_view rest) {
  const std::string_view word = leadingName(rest);
  if (word == "once") {
    add(line, DirectiveKind::pragmaOnce);
    file_.hasPragmaOnce = true;
  } else if (word == "include_alias") {
    add(line, DirectiveKind::includeAlias, rest.substr(word.size()));
  } else if (word == "push_macro" || word == "pop_macro") {
    const std::size_t quote = rest.find('"');
    addNamed(line, word == "push_macro" ? DirectiveKind::pushMacro : DirectiveKind::popMacro,
             quote == std::string_view::npos ? std::string_view() : rest.substr(quote + 1));
  }
}

void SourceBuilder::addBranch(std::uint32_t line, DirectiveKind kind, std::string_view rest) {
  std::uint32_t earlierBranch = 0;
  if (isLaterBranch(kind)) {
    if (region_ == 0) return addProblem(line, "#else or #elif without #if");
    if (file_.directives[file_.regions[region_].directive].kind == DirectiveKind::elseBranch) {
      addProblem(line, "#else or #elif after #else");
    }
    earlierBranch = region_;
    closeBranch(true);
  }
  file_.regions.push_back({0, static_cast<std::uint32_t>(file_.directives.size()), region_, earlierBranch});
  region_ = static_cast<std::uint32_t>(file_.regions.size() - 1);
  conditionOffsets_.push_back(file_.bodies.size());

  if (kind == DirectiveKind::ifExpression || kind == DirectiveKind::elifExpression) {
    add(line, kind, rest);
  } else {
    const std::string_view name = leadingName(rest);
    add(line, kind).name = name.empty() ? noName : names_.intern(name);
  }
}

void SourceBuilder::closeBranch(bool hasLaterBranch) {
  Directive& branch = file_.directives[file_.regions[region_].directive];
  branch.next = static_cast<std::uint32_t>(file_.directives.size());
  branch.hasLaterBranch = hasLaterBranch;
  region_ = file_.regions[region_].parent;
}

void SourceBuilder::finish() {
  while (region_ != 0) {
    std::uint32_t first = region_;
    while (file_.regions[first].earlierBranch != 0) first = file_.regions[first].earlierBranch;
    addProblem(file_.directives[file_.regions[first].directive].line, "#if without #endif");
    closeBranch(false);
  }
  file_.directives.shrink_to_fit();
  file_.regions.shrink_to_fit();
  file_.bodies.shrink_to_fit();
  const char* body = file_.bodies.data();
  for (Directive& directive : file_.directives) {
    directive.bodyData = body;
    body += directive.bodySize;
  }
  file_.guard = findGuard();
}

NameId SourceBuilder::findGuard() const {
  if (file_.directives.empty() || file_.regions[0].codeBytes != 0) return noName;
  const Directive& first = file_.directives.front();
  if (first.next != file_.directives.size()) return noName;
  if (first.kind == DirectiveKind::ifUndefined) return first.name;
  if (first.kind != DirectiveKind::ifExpression) return noName;

  const std::vector<Token>& tokens = first.parsed(names_).tokens;
  const bool bracketed = tokens.size() == 5 && tokens[2].is(known("(")) && tokens[4].is(known(")"));
  if ((tokens.size() != 3 && !bracketed) || !tokens[0].is(known("!")) || !tokens[1].is(known("defined"))) {
    return noName;
  }
  const Token& name = tokens[bracketed ? 3 : 2];
  return name.kind == TokenKind::identifier ? name.text : noName;
}

}  // namespace includelens::lex

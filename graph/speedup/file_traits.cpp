#include "graph/speedup/file_traits.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>

#include "graph/lex/include_lines.hpp"
#include "graph/names/include_spelling.hpp"
#include "graph/names/text/conditions.hpp"
#include "graph/names/text/declaration_head.hpp"
#include "graph/names/text/directive_effects.hpp"
#include "graph/names/text/layout.hpp"
#include "graph/support/sorted.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

/// In `const char* name`, the variable itself is no constant.
bool declaresConstant(const Head& head) {
  const Tokens type(head.tokens.begin(), std::ranges::find_if(head.tokens, [](const CodeToken& token) {
                      return isAmong(token.text, "= ( [");
                    }));
  const auto last = std::find_if(type.rbegin(), type.rend(),
                                 [](const CodeToken& token) { return isAmong(token.text, "const * >"); });
  return head.has("constexpr") ||
         (last != type.rend() && (last->is("const") || (last->is('>') && head.has("const"))));
}

/// Whether the token is built in or standard, so that making an object of such a type has no outward effect.
bool isPlainPartOfType(Tokens type, std::size_t at) {
  return !type[at].isName() || type[at].text.ends_with("_t") || type[at].is("std") ||
         (at > 1 && type[at - 2].is("std"));
}

/// `static int count = 0;` needs no code at the start of the program, but `static int id = nextId();` does.
bool mayRunAtStart(const Head& head, Tokens body) {
  const auto end =
      std::ranges::find_if(head.tokens, [](const CodeToken& token) { return isAmong(token.text, "= ( ["); });
  const Tokens type(head.tokens.begin(), end);
  const Tokens rest(end, head.tokens.end());
  const auto anyOf = [&](auto matches) {
    return std::ranges::any_of(rest, matches) || std::ranges::any_of(body, matches);
  };
  const bool isAssigned = anyOf([](const CodeToken& token) { return token.is('='); });
  if (type.empty() || head.has("constexpr") || head.has("constinit") || head.has("template")) return false;
  if (!rest.empty() && rest[0].is('(')) {
    // This is a macro such as `TEST(a, b)`, an object such as `Hook hook("name")`, or else a function.
    return type.size() == 1 || (!head.hasBody && !isAssigned && rest.size() > 1 &&
                                (rest[1].kind == CodeToken::Kind::literal || isAmong(rest[1].text, "& [")));
  }
  if (head.has("operator") || head.definesType() || head.has("class") ||
      (head.has("struct") && type.size() == 2) || (head.has("extern") && !isAssigned))
    return false;
  bool isPlain = true;
  for (std::size_t at = 0; at + 1 < type.size(); ++at) isPlain &= isPlainPartOfType(type, at);
  const bool isConstant = declaresConstant(head);
  return !(isPlain || std::ranges::count(type, "*", &CodeToken::text) > 0) ||
         anyOf([&](const CodeToken& token) {
           return token.is('(') || (token.isName() && !isConstant && !looksLikeMacro(token.text) &&
                                    !isAmong(token.text, "true false nullptr"));
         });
}

/// Reads the declarations at namespace scope for using-directives, constants and variables.
void readNamespaceScope(Tokens code, FileTraits& traits) {
  const auto notePrivate = [&](const Head& head) {
    const auto end = std::ranges::find_if(
        head.tokens, [](const CodeToken& token) { return isAmong(token.text, "= ( ["); });
    if (!traits.isSource && end != head.tokens.begin()) traits.privateVariable = end[-1].text;
  };
  std::size_t unnamedUntil = 0;
  for (std::size_t at = 0; at < code.size();) {
    const Head head = readHead(code, at);
    if (head.hasBody && head.opensNamespace()) {
      if (head.tokens.back().is("namespace")) unnamedUntil = std::max(unnamedUntil, afterGroup(code, at));
      ++at;
      continue;
    }
    const bool isPrivate = head.has("static") || at < unnamedUntil;
    const std::size_t open = std::exchange(at, head.hasBody ? afterGroup(code, at) : at + 1);
    if (head.tokens.empty() || head.has("typedef") || head.has("static_assert")) continue;
    const auto bracket =
        std::ranges::find_if(head.tokens, [](const CodeToken& token) { return isAmong(token.text, "= ("); });
    const bool isFunction =
        head.has("operator") || (head.hasBody && bracket != head.tokens.end() && bracket->is('('));
    const Tokens body = head.hasBody ? code.subspan(open, std::min(at, code.size()) - open) : Tokens();
    if (traits.isSource && !head.has("using") && mayRunAtStart(head, body))
      traits.initialiserLines.push_back(head.tokens[0].line);
    if (head.has("using")) {
      if (head.has("namespace")) traits.usedSpaces.emplace_back(head.tokens.back().text);
    } else if (isFunction || head.definesType()) {
      // `static int next() { static int last; … }` has a variable for each unit too.
      const auto isStatic = [](const CodeToken& token, const CodeToken& next) {
        return isAmong(token.text, "static thread_local") && !isAmong(next.text, "const constexpr");
      };
      if (isPrivate && std::ranges::adjacent_find(body, isStatic) != body.end()) notePrivate(head);
    } else if (declaresConstant(head)) {
      for (const CodeToken& token : head.tokens) traits.constants.push_back(keyOf(token.text));
    } else if (isPrivate) {
      notePrivate(head);
    }
  }
}

}  // namespace

FileTraits::FileTraits(const Scan& scan, FileId file, bool isOwnFile, bool isSourceFile)
    : isOwn(isOwnFile), isSource(isSourceFile) {
  const std::string text = scan.textOf(file);
  const TokenizedText tokens = tokenizeCode(text);
  std::unordered_map<NameKey, const CodeToken*> firstMentions;
  const auto readNames = [&](Tokens run) {
    for (std::size_t at = 0; at < run.size(); ++at) {
      if (!run[at].isName()) continue;
      firstMentions.try_emplace(keyOf(run[at].text), &run[at]);
      const bool isMember = at > 0 && (run[at - 1].is('.') || run[at - 1].is("->") ||
                                       (at > 1 && run[at - 1].is("::") && run[at - 2].is("std")));
      if (isSource && !isMember) lookups.push_back(keyOf(run[at].text));
    }
  };
  for (const CodeDirective& directive : tokens.directives) {
    if (!isAmong(directive.name, "include include_next pragma error warning")) readNames(directive.tokens);
  }
  readNames(tokens.code);
  readNames(tokens.otherCode);
  for (const auto& [key, token] : firstMentions) mentions.push_back(key);
  std::ranges::sort(mentions);
  sortUnique(lookups);
  lookups.shrink_to_fit();

  const UnitIndex reader = scan.readersOf(file)[0];
  const DirectiveEffects effects = directiveEffectsOf(tokens);
  const SkippedLines skipped(
      tokens, effects.macros.empty() ? std::vector<std::uint32_t>() : scan.skippedBranches(file, reader));
  std::set<std::string_view> definedHere;
  std::set<std::string_view> undefinedHere;
  for (const CodeDirective& directive : tokens.directives) {
    if (isAmong(directive.name, "define undef") && !directive.tokens.empty() && !skipped.has(directive.line))
      (directive.name == "define" ? definedHere : undefinedHere).insert(directive.tokens[0].text);
  }
  for (const DirectiveEffects::Macro& macro : effects.macros) {
    // A library's other branches are for other systems, and `#ifndef _POSIX_C_SOURCE` gives only a default.
    // `#undef max` only undoes what another system's header has done, and the plan is off there.
    const bool undoesForeign =
        !macro.isDefined && !looksLikeMacro(macro.name) && !undefinedHere.contains(macro.name);
    // A skipped `#define __SANITIZE_THREAD__` only makes one compiler look like another.
    const bool isCompilers = macro.name.starts_with("__") && macro.name.ends_with("__");
    const bool counts =
        definedHere.contains(macro.name) ||
        (isOwn && !undoesForeign && !isCompilers && (macro.overrides || !macro.name.starts_with('_')));
    const auto mention = firstMentions.find(keyOf(macro.name));
    if (counts && mention != firstMentions.end())
      macros.push_back({mention->first, std::string(macro.name), mention->second->line});
  }
  leavesPragma = static_cast<bool>(effects.codePragmas);

  using enum Declaration::Kind;
  const FileDeclarations declared = declarationsOf(tokens, /*isLibrary=*/!isOwn);
  definesObjects = isOwn && declared.definesObjects;
  definesSymbols = declared.definesSymbols;
  for (const Declaration& one : declared.declarations) {
    const auto mention = firstMentions.find(one.name);
    const bool isRepeatable = one.kind == macro || one.kind == member || one.kind == space ||
                              one.kind == forward || one.kind == macroArgument;
    if (isRepeatable || one.isQualified || (!isOwn && one.scope != 0) || mention == firstMentions.end())
      continue;
    NameKey scope = 0;
    for (const std::string& part : declared.scopes[one.scope]) scope = keyOf(std::to_string(scope) + part);
    declarations.push_back(
        {one.name, std::string(mention->second->text), one.line, scope, one.kind, one.aliased == one.name});
  }
  if (!isOwn) return;

  mayImport = !moduleLinesOf(text).empty();
  readNamespaceScope(tokens.code, *this);
  for (const std::string& used : usedSpaces) openedSpaces.push_back(keyOf(used));
  for (const std::vector<std::string>& scope : declared.scopes) {
    if (isSource && !scope.empty()) openedSpaces.push_back(keyOf(scope.back()));
  }
  sortUnique(openedSpaces);
  const Layout layout = layoutOf(text, tokens);
  for (const IncludeSite& site : scan.includesOf(file, reader)) {
    const PlacedInclude* include = layout.includeAt(site.line);
    if (include == nullptr || site.targets.empty()) continue;
    includes.push_back({site.line, delimited(site.name, site.style), site.targets[0],
                        include->conditional || site.style == IncludeStyle::computed, include->inBraces});
  }
}

}  // namespace includelens

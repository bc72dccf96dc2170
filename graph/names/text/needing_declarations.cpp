#include "graph/names/text/needing_declarations.hpp"

#include <algorithm>

#include "graph/names/text/passages.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

/// Returns the position of the first mention of one of the names, or the number of tokens.
std::size_t firstMentionOf(std::span<const std::string> names, Tokens tokens) {
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const auto isMentioned = [&](std::string_view name) {
      const std::size_t colon = name.rfind(':');
      return tokens[at].is(name.substr(colon + 1)) &&
             (colon == name.npos || (at > 1 && tokens[at - 2].is(name.substr(0, colon - 1))));
    };
    if (tokens[at].isName() && std::ranges::any_of(names, isMentioned)) return at;
  }
  return tokens.size();
}

bool isMentionedOutsideCode(std::span<const std::string> names, const TokenizedText& text) {
  const auto mentions = [&](Tokens tokens) { return firstMentionOf(names, tokens) < tokens.size(); };
  return mentions(text.otherCode) ||
         std::ranges::any_of(text.directives, [&](const CodeDirective& directive) {
           return directive.name != "include" && mentions(directive.tokens);
         });
}

/// Returns the position of the mark that ends the declared name, or the number of tokens.
std::size_t endOfDeclaredName(Tokens tokens) {
  int angles = 0;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (tokens[at].is("operator"))
      return std::ranges::find(tokens.subspan(std::min(at + 2, tokens.size())), "(", &CodeToken::text) -
             tokens.begin();
    angles += static_cast<int>(tokens[at].is('<')) - static_cast<int>(tokens[at].is('>'));
    const bool isAttribute =
        at > 0 && (tokens[at - 1].text.starts_with("__") || tokens[at - 1].is("decltype") ||
                   tokens[at - 1].is("alignas") || (tokens[at].is('[') && !tokens[at - 1].isName()));
    if (at == 0 || angles > 0 || !isAmong(tokens[at].text, "( = { [ :")) continue;
    if (!isAttribute) return at;
    at = afterGroup(tokens, at) - 1;
  }
  return tokens.size();
}

NeedingDeclaration describe(Tokens tokens, std::size_t mention, bool isInClass, bool isPrivate) {
  using enum NeedingDeclaration::Kind;
  const Tokens head = tokens.first(endOfDeclaredName(tokens));
  const auto has = [&](std::string_view words) {
    return std::ranges::any_of(head, [&](const CodeToken& token) { return isAmong(token.text, words); });
  };
  const auto name = std::find_if(head.rbegin(), head.rend(), [](const CodeToken& token) {
    return (token.isName() && !token.is("final")) || token.is("operator");
  });
  if (name == head.rend()) return {std::string(tokens[0].text), tokens[0].line};
  NeedingDeclaration found{
      std::string(name->is("operator") ? textAcross(head.last(name - head.rbegin() + 1)) : name->text),
      name->line};
  const bool isFunction = head.size() < tokens.size() && tokens[head.size()].is('(');
  const std::size_t body = std::ranges::find(tokens, "{", &CodeToken::text) - tokens.begin();
  if (isFunction && body < mention && !has("template constexpr consteval auto")) found.kind = functionBody;
  if (!isFunction && isInClass && !has("using typedef class struct union enum friend"))
    found.kind = isPrivate ? privateMember : member;
  return found;
}

}  // namespace

std::vector<NeedingDeclaration> declarationsNeeding(std::span<const std::string> names,
                                                    const TokenizedText& text, std::size_t limit) {
  if (isMentionedOutsideCode(names, text)) return {};
  std::vector<NeedingDeclaration> found;
  std::vector<std::pair<std::size_t, bool>>
      access;  // Each open class has its depth, and whether it is private.
  const std::vector<Passage> passages = passagesOf(text.code, false);
  for (auto passage = passages.begin(); passage != passages.end() && found.size() <= limit; ++passage) {
    Tokens tokens = passage->tokens;
    const std::size_t depth = passage->classes.size();
    // A declaration's initialiser is a passage of its own.
    if (passage + 1 != passages.end() && passage[1].tokens.data() == std::to_address(tokens.end()) &&
        !tokens.back().is('}'))
      tokens = {tokens.data(), tokens.size() + (++passage)->tokens.size()};
    while (!access.empty() && access.back().first > depth) access.pop_back();
    for (; tokens.size() > 1 && tokens[1].is(':') && !access.empty(); tokens = tokens.subspan(2))
      access.back().second = tokens[0].is("private");
    if (const std::size_t mention = firstMentionOf(names, tokens); mention < tokens.size())
      found.push_back(describe(tokens, mention, depth > 0, !access.empty() && access.back().second));
    if (passage + 1 != passages.end() && passage[1].classes.size() > depth)
      access.emplace_back(passage[1].classes.size(),
                          std::ranges::count(tokens, "class", &CodeToken::text) > 0);
  }
  return found.size() > limit ? std::vector<NeedingDeclaration>() : found;
}

bool onlyDeclaresWith(std::string_view type, const TokenizedText& text) {
  std::vector<std::string> names{std::string(type)};
  const std::vector<Passage> passages = passagesOf(text.code, false);
  for (const Passage& passage : passages) {
    const Tokens head = passage.tokens.first(endOfDeclaredName(passage.tokens));
    if (firstMentionOf({names.data(), 1}, head) < head.size() && head.back().isName())
      names.emplace_back(head.back().text);
  }
  return !isMentionedOutsideCode(names, text) && std::ranges::none_of(passages, [&](const Passage& passage) {
    return passage.kind != Passage::Kind::declaration &&
           firstMentionOf(names, passage.tokens) < passage.tokens.size();
  });
}

}  // namespace includelens

#include "graph/names/text/declaration_head.hpp"

#include <algorithm>

#include "graph/support/words.hpp"

namespace includelens {

bool looksLikeMacro(std::string_view name) {
  return name.size() > 1 && std::ranges::none_of(name, [](char c) { return c >= 'a' && c <= 'z'; });
}

std::size_t afterGroup(Tokens tokens, std::size_t open) {
  const char opener = tokens[open].text[0];
  const char closer = opener == '(' ? ')' : static_cast<char>(opener + 2);  // <>, [] and {}
  int depth = 0;
  for (std::size_t at = open; at < tokens.size(); ++at) {
    if (tokens[at].is(opener)) {
      ++depth;
    } else if (tokens[at].is(closer)) {
      if (--depth == 0) return at + 1;
    } else if (opener == '<' && tokens[at].is('(')) {
      at = afterGroup(tokens, at) - 1;
    }
  }
  return tokens.size();
}

std::size_t afterDefinition(Tokens code, std::size_t open) {
  std::size_t at = afterGroup(code, open);
  while (at < code.size() && (isAmong(code[at].text, ", { ( . catch"))) {
    if (readHead(code, at).hasBody) at = afterGroup(code, at);
  }
  return at;
}

std::size_t nextOutside(Tokens tokens, std::size_t at) {
  const bool opensArguments = tokens[at].is('<') && at > 0 && tokens[at - 1].kind != CodeToken::Kind::mark &&
                              !tokens[at - 1].is("operator");
  return opensArguments || tokens[at].is('(') || tokens[at].is('[') ? afterGroup(tokens, at) : at + 1;
}

NameKey leadingType(Tokens tokens) {
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (tokens[at].isName() && (at + 1 == tokens.size() || !tokens[at + 1].is("::"))) {
      return keyOf(tokens[at].text);
    }
  }
  return 0;
}

std::vector<NameKey> typeNamesIn(Tokens tokens) {
  std::vector<NameKey> names;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (!tokens[at].isName()) continue;
    const CodeToken before = at > 0 ? tokens[at - 1] : CodeToken();
    const bool followsType = before.isName() || isAmong(before.text, "& * > bool char double float int long");
    const bool endsParameter = at + 1 < tokens.size() && isAmong(tokens[at + 1].text, ", ) =");
    if (!followsType || !endsParameter) names.push_back(keyOf(tokens[at].text));
  }
  return names;
}

std::vector<std::string_view> templateParametersOf(Tokens tokens) {
  std::vector<std::string_view> names;
  std::size_t start = 1;
  while (start + 1 < tokens.size() && tokens[start].is(':'))
    start += 2;  // These are labels such as `public:`.
  if (start >= tokens.size() || !tokens[start - 1].is("template") || !tokens[start].is('<')) return names;
  for (std::size_t at = start + 1, end = afterGroup(tokens, start); at + 1 < end;
       at = nextOutside(tokens, at)) {
    if (tokens[at].isName() && isAmong(tokens[at - 1].text, "typename class .") &&
        isAmong(tokens[at + 1].text, ", > ="))
      names.push_back(tokens[at].text);
  }
  return names;
}

Head::Head(Tokens headTokens, bool body) : tokens(headTokens), hasBody(body) {
  for (std::size_t at = 0; at < tokens.size() && !tokens[at].is('='); at = nextOutside(tokens, at)) {
    if (tokens[at].kind == CodeToken::Kind::keyword) keywords.push_back(at);
  }
}

std::size_t Head::find(std::string_view keyword) const {
  for (const std::size_t at : keywords) {
    if (tokens[at].is(keyword)) return at;
  }
  return tokens.size();
}

Tokens Head::qualifierBefore(std::size_t name) const {
  std::size_t start = 0;
  for (std::size_t at = 0; at < name; at = nextOutside(tokens, at)) {
    if (tokens[at].isName() && (at == 0 || !tokens[at - 1].is("::"))) start = at;
  }
  return tokens.subspan(start, name - start);
}

bool Head::mayBeInline(std::size_t name) const {
  return std::ranges::any_of(tokens.first(name), [](const CodeToken& token) {
    const auto mentions = [&](std::string_view part) { return token.text.find(part) != token.text.npos; };
    return isAmong(token.text, "static template constexpr consteval") || mentions("inline") ||
           mentions("INLINE") || mentions("CONSTEXPR") || mentions("STATIC");
  });
}

bool Head::isGeneric() const {
  return std::ranges::any_of(tokens,
                             [](const CodeToken& token) { return token.is("template") || token.is("auto"); });
}

bool Head::opensNamespace() const {
  return hasBody && (has("namespace") || (has("extern") && tokens.back().kind == CodeToken::Kind::literal));
}

bool Head::definesType() const {
  return hasBody && std::ranges::any_of(keywords, [&](std::size_t at) {
           return isAmong(tokens[at].text, "enum class struct union") &&
                  readClassHead(tokens.subspan(at + 1));
         });
}

bool Head::instantiates() const {
  return tokens.size() > 1 && tokens[0].is("template") && !tokens[1].is('<');
}

bool Head::hasKeepingAttribute() const {
  for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
    const bool opens = tokens[at].is("__attribute__") ? tokens[at + 1].is('(')
                                                      : tokens[at].is('[') && tokens[at + 1].is('[');
    if (!opens) continue;
    const Tokens attributes = tokens.subspan(at + 1, afterGroup(tokens, at + 1) - at - 1);
    const auto keeps = [](const CodeToken& token) {
      return isAmong(token.text, "constructor destructor used __constructor__ __destructor__ __used__");
    };
    if (std::ranges::any_of(attributes, keeps)) return true;
  }
  return false;
}

Head readHead(Tokens code, std::size_t& at) {
  const std::size_t begin = at;
  while (at < code.size() && !code[at].is(';') && !code[at].is('{') && !code[at].is('}'))
    at = code[at].is('(') ? afterGroup(code, at) : at + 1;
  return {code.subspan(begin, at - begin), at < code.size() && code[at].is('{')};
}

MacroDefinition::MacroDefinition(Tokens tokens) {
  const bool hasParameters = tokens.size() > 1 && tokens[1].is('(') && touches(tokens[0], tokens[1]);
  const std::size_t start = hasParameters ? afterGroup(tokens, 1) : 1;
  parameters = tokens.subspan(1, start - 1);
  body = tokens.subspan(start);
}

bool MacroDefinition::pastes() const {
  const auto arePaste = [](const CodeToken& a, const CodeToken& b) { return a.is('#') && b.is('#'); };
  return std::ranges::adjacent_find(body, arePaste) != body.end();
}

bool MacroDefinition::hasParameter(std::string_view name) const {
  return name == "__VA_ARGS__" || std::ranges::count(parameters, name, &CodeToken::text) > 0;
}

std::optional<ClassHead> readClassHead(Tokens tokens) {
  ClassHead head;
  for (std::size_t at = 0; at < tokens.size() && !head.hasBases; at = nextOutside(tokens, at)) {
    const CodeToken& token = tokens[at];
    if (token.isName()) {
      head.name = token.text;
    } else if (token.is('(')) {
      if (at == 0 || (tokens[at - 1].isName() && !looksLikeMacro(tokens[at - 1].text))) return {};
    } else if (token.is('*') || token.is('&') || token.is('=')) {
      return {};
    }
    head.qualified |= token.is("::");
    head.specialised |= token.is('<');
    head.hasBases |= token.is(':');
    head.length = head.hasBases ? at : tokens.size();
  }
  return head;
}

}  // namespace includelens

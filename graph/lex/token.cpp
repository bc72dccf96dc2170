#include "graph/lex/token.hpp"

#include <string>

namespace includelens::lex {
namespace {

struct Lexeme {
  TokenKind kind;
  std::size_t end;
};

std::size_t endOfNumberToken(std::string_view text, std::size_t at, LexRules rules) {
  for (++at; at < text.size(); ++at) {
    const char c = text[at];
    const char before = static_cast<char>(text[at - 1] | 0x20);
    const bool sign = (c == '+' || c == '-') && (before == 'e' || before == 'p');
    const bool separator = c == '\'' && (rules & rule::noDigitSeparators) == 0 && at + 1 < text.size() &&
                           isNameByte(text[at + 1]);
    if (!isNameByte(c) && c != '.' && !sign && !separator) break;
  }
  return at;
}

Lexeme literalAt(std::string_view text, std::size_t quote) {
  for (std::size_t at = quote + 1; at < text.size(); ++at) {
    if (text[at] == text[quote])
      return {text[quote] == '"' ? TokenKind::string : TokenKind::character, at + 1};
    if (text[at] == '\\') ++at;
  }
  return {TokenKind::punctuator, text.size()};
}

Lexeme wordAt(std::string_view text, std::size_t begin, LexRules rules) {
  std::size_t end = begin;
  while (end < text.size() && isNameByte(text[end])) ++end;
  if (end == text.size() || (text[end] != '"' && text[end] != '\'')) return {TokenKind::identifier, end};
  const std::string_view word = text.substr(begin, end - begin);
  if (word == "L" || word == "u" || word == "U" || word == "u8") return literalAt(text, end);
  if (text[end] == '"' && (rules & rule::noRawStrings) == 0 && isRawPrefix(word)) {
    const std::size_t rawEnd = endOfRawString(text, end);
    if (rawEnd != std::string_view::npos) return {TokenKind::string, rawEnd};
  }
  return {TokenKind::identifier, end};
}

std::size_t punctuatorLength(std::string_view rest, LexRules rules) {
  if ((rules & rule::noDigraphs) == 0 && rest.starts_with("%:")) return rest.starts_with("%:%:") ? 4 : 2;
  static constexpr std::string_view longer[] = {
      "...", "<<=", ">>=", "##", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||",
      "::",  "++",  "--",  "->", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^="};
  for (const std::string_view punctuator : longer) {
    if (rest[0] == punctuator[0] && rest.starts_with(punctuator)) return punctuator.size();
  }
  return 1;
}

Lexeme lexemeAt(std::string_view text, std::size_t at, LexRules rules) {
  const char c = text[at];
  if (isDigit(c) || (c == '.' && at + 1 < text.size() && isDigit(text[at + 1]))) {
    return {TokenKind::number, endOfNumberToken(text, at, rules)};
  }
  if (isNameByte(c)) return wordAt(text, at, rules);
  if (c == '"' || c == '\'') return literalAt(text, at);
  return {TokenKind::punctuator, at + punctuatorLength(text.substr(at), rules)};
}

bool expectsHeaderName(const std::vector<Token>& tokens, HeaderNames headerNames) {
  if (headerNames == HeaderNames::atStart) return tokens.empty();
  if (headerNames == HeaderNames::none || tokens.size() < 2 || !tokens.back().is(known("("))) return false;
  const Token& name = tokens[tokens.size() - 2];
  return name.is(known("__has_include")) || name.is(known("__has_include_next")) ||
         name.is(known("__has_embed"));
}

}  // namespace

std::size_t endOfRawString(std::string_view text, std::size_t quote) {
  constexpr std::size_t maxDelimiterLength = 16;
  const std::string_view head = text.substr(quote + 1, maxDelimiterLength + 1);
  const std::size_t length = head.find_first_of("() \\\t\n");
  if (length == std::string_view::npos || head[length] != '(') return std::string_view::npos;
  const std::string closing = ')' + std::string(head.substr(0, length)) + '"';
  const std::size_t found = text.find(closing, quote + length + 2);
  return found == std::string_view::npos ? text.size() : found + closing.size();
}

std::vector<Token> tokenize(std::string_view text, LexRules rules, HeaderNames headerNames,
                            NameTable& names) {
  std::vector<Token> tokens;
  for (std::size_t at = 0; at < text.size();) {
    if (isBlank(text[at])) {
      ++at;
      continue;
    }
    Lexeme lexeme = lexemeAt(text, at, rules);
    if ((text[at] == '<' || text[at] == '"') && expectsHeaderName(tokens, headerNames)) {
      const std::size_t close = text.find(text[at] == '<' ? '>' : '"', at + 1);
      if (close != std::string_view::npos) lexeme = {TokenKind::headerName, close + 1};
    }
    std::string_view spelling = text.substr(at, lexeme.end - at);
    if (spelling == "%:") spelling = "#";
    if (spelling == "%:%:") spelling = "##";
    const bool spaced = at > 0 && isBlank(text[at - 1]);
    tokens.push_back({names.intern(spelling), lexeme.kind, spaced, spaced});
    at = lexeme.end;
  }
  return tokens;
}

}  // namespace includelens::lex

#include "graph/lex/code_tokens.hpp"

#include <algorithm>
#include <array>
#include <string>

#include <tsl/robin_set.h>

#include "graph/lex/token.hpp"

namespace includelens {
namespace {

using lex::isDigit;
using lex::isNameByte;

/// A byte may alias anything, so a loop over a member would store the position at each step.
const char* endOfName(const char* at, const char* end) {
  static const auto nameBytes = [] {
    std::array<bool, 256> table{};
    for (std::size_t byte = 0; byte < table.size(); ++byte) table[byte] = isNameByte(static_cast<char>(byte));
    return table;
  }();
  while (at < end && nameBytes[static_cast<unsigned char>(*at)]) ++at;
  return at;
}

bool isKeyword(std::string_view word) {
  // clang-format off
  static const tsl::robin_set<std::string_view> keywords{
      "_Alignas", "_Atomic", "_Bool", "_Noreturn", "_Pragma", "_Static_assert", "__asm__", "__attribute__",
      "__declspec", "__extension__", "__inline", "__restrict", "__typeof__", "alignas", "alignof", "asm",
      "auto", "bool", "break", "case", "catch", "char", "char16_t", "char32_t", "class", "co_await",
      "co_return", "co_yield", "concept", "const", "const_cast", "consteval", "constexpr", "constinit",
      "continue", "decltype", "default", "defined", "delete", "do", "double", "dynamic_cast", "else", "enum",
      "explicit", "extern", "false", "final", "float", "for", "friend", "goto", "if", "inline", "int", "long",
      "mutable", "namespace", "new", "noexcept", "nullptr", "operator", "override", "private", "protected",
      "public", "register", "reinterpret_cast", "requires", "return", "short", "signed", "sizeof", "static",
      "static_assert", "static_cast", "struct", "switch", "template", "this", "thread_local", "throw", "true",
      "try", "typedef", "typeid", "typename", "union", "unsigned", "using", "virtual", "void", "volatile",
      "wchar_t", "while"};
  // clang-format on
  // Few names have both the first byte and the length of a keyword, so most need no hashing.
  static const auto lengthsByFirstByte = [] {
    std::array<std::uint32_t, 256> lengths{};
    for (const std::string_view keyword : keywords)
      lengths[static_cast<unsigned char>(keyword[0])] |= 1U << keyword.size();
    return lengths;
  }();
  return word.size() < 32 &&
         (lengthsByFirstByte[static_cast<unsigned char>(word[0])] >> word.size() & 1) != 0 &&
         keywords.contains(word);
}

class Tokenizer {
public:
  explicit Tokenizer(std::string_view text) : at_(text.data()), end_(at_ + text.size()) {}

  TokenizedText run() {
    constexpr std::ptrdiff_t usualBytesPerToken = 5;
    result_.code.reserve((end_ - at_) / usualBytesPerToken);
    bool atLineStart = true;
    while (skipBlanks(), at_ < end_) {
      if (skipLineEnd()) {
        atLineStart = true;
      } else if (atLineStart && *at_ == '#') {
        readDirective();
      } else {
        addCode(readToken());
        atLineStart = false;
      }
    }
    return std::move(result_);
  }

private:
  struct Condition {
    int bracesBefore = 0;
    bool setAside = false;
  };

  char peek(std::ptrdiff_t ahead) const { return end_ - at_ > ahead ? at_[ahead] : '\0'; }
  bool atLineEnd() const { return at_ == end_ || *at_ == '\n' || *at_ == '\r'; }

  bool skipLineEnd() {
    if (at_ == end_ || !atLineEnd()) return false;
    at_ += *at_ == '\r' && peek(1) == '\n' ? 2 : 1;
    ++line_;
    return true;
  }

  bool skipSplice() {
    if (*at_ != '\\' || (peek(1) != '\n' && peek(1) != '\r')) return false;
    ++at_;
    return skipLineEnd();
  }

  void skipPast(std::string_view closer) {
    const std::string_view rest(at_, end_);
    const std::size_t found = rest.find(closer);
    const char* const stop = found == std::string_view::npos ? end_ : at_ + found + closer.size();
    while (at_ < stop) {
      if (!skipLineEnd()) at_ = std::find_if(at_ + 1, stop, [](char c) { return c == '\n' || c == '\r'; });
    }
  }

  void noteCommentedMacro() {
    const char* at = at_ + 2;
    const auto nextWord = [&] {
      while (at < end_ && (*at == ' ' || *at == '\t')) ++at;
      const char* const begin = at;
      while (at < end_ && isNameByte(*at)) ++at;
      return std::string_view(begin, at);
    };
    if (!nextWord().empty() || at == end_ || *at != '#') return;
    ++at;
    if (const std::string_view name = nextWord(); name == "undef" || name == "define")
      result_.commentedMacros.push_back(nextWord());
  }

  void skipBlanks() {
    while (at_ < end_) {
      if (*at_ == ' ' || *at_ == '\t' || *at_ == '\f' || *at_ == '\v') {
        at_ = std::find_if(at_ + 1, end_, [](char c) { return c != ' '; });
      } else if (*at_ == '/' && peek(1) == '*') {
        noteCommentedMacro();
        at_ += 2;
        skipPast("*/");
      } else if (*at_ == '/' && peek(1) == '/') {
        noteCommentedMacro();
        while (!atLineEnd()) {
          if (!skipSplice())
            at_ = std::find_if(at_ + 1, end_, [](char c) { return c == '\n' || c == '\r' || c == '\\'; });
        }
      } else if (!skipSplice()) {
        return;
      }
    }
  }

  void skipQuoted() {
    const char quote = *at_++;
    while (!atLineEnd() && *at_ != quote) {
      if (!skipSplice()) at_ += *at_ == '\\' && peek(1) != '\0' ? 2 : 1;
    }
    if (!atLineEnd()) ++at_;
  }

  void skipRawString() {
    const char* const delimiter = ++at_;
    while (!atLineEnd() && *at_ != '(') ++at_;
    skipPast(")" + std::string(delimiter, at_) + '"');
  }

  CodeToken::Kind skipWord() {
    const char* const begin = at_;
    at_ = endOfName(at_, end_);
    const std::string_view word(begin, at_);
    if (peek(0) == '"' && lex::isRawPrefix(word)) {
      skipRawString();
      return CodeToken::Kind::literal;
    }
    return isKeyword(word) ? CodeToken::Kind::keyword : CodeToken::Kind::name;
  }

  [[gnu::always_inline]] CodeToken readToken() {
    const char* const begin = at_;
    CodeToken token{.line = line_, .kind = CodeToken::Kind::literal};
    if (isDigit(*at_)) {
      while (at_ < end_ && (isNameByte(*at_) || *at_ == '.' || (*at_ == '\'' && isNameByte(peek(1))))) ++at_;
    } else if (isNameByte(*at_)) {
      token.kind = skipWord();
    } else if (*at_ == '"' || *at_ == '\'') {
      skipQuoted();
    } else {
      token.kind = CodeToken::Kind::mark;
      at_ += (*at_ == ':' && peek(1) == ':') || (*at_ == '-' && peek(1) == '>') ? 2 : 1;
    }
    token.text = {begin, at_};
    return token;
  }

  [[gnu::always_inline]] void addCode(const CodeToken& token) {
    if (conditionsSetAside_ > 0) return result_.otherCode.push_back(token);
    braces_ += static_cast<int>(token.is('{')) - static_cast<int>(token.is('}'));
    result_.code.push_back(token);
  }

  void readDirective() {
    CodeDirective directive{.line = line_, .inBraces = braces_ > 0};
    ++at_;
    if (skipBlanks(), !atLineEnd()) directive.name = readToken().text;
    while (skipBlanks(), !atLineEnd()) directive.tokens.push_back(readToken());
    directive.lastLine = line_;
    followCondition(directive);
    directive.conditions = static_cast<std::uint32_t>(conditions_.size());
    result_.directives.push_back(std::move(directive));
  }

  void followCondition(const CodeDirective& directive) {
    if (directive.name.starts_with("if")) {
      const bool neverTrue = directive.tokens.size() == 1 && directive.tokens[0].is("0");
      conditions_.push_back({.bracesBefore = braces_});
      setAside(neverTrue);
    } else if (!conditions_.empty() && directive.name.starts_with("el")) {
      setAside(braces_ != conditions_.back().bracesBefore);
    } else if (!conditions_.empty() && directive.name == "endif") {
      setAside(false);
      conditions_.pop_back();
    }
  }

  void setAside(bool aside) {
    conditionsSetAside_ += static_cast<int>(aside) - static_cast<int>(conditions_.back().setAside);
    conditions_.back().setAside = aside;
  }

  const char* at_;
  const char* end_;
  std::uint32_t line_ = 1;
  int braces_ = 0;
  int conditionsSetAside_ = 0;
  std::vector<Condition> conditions_;
  TokenizedText result_;
};

}  // namespace

TokenizedText tokenizeCode(std::string_view text) { return Tokenizer(text).run(); }

}  // namespace includelens

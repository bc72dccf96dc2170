// Any C or C++ text as tokens, with macros unexpanded and conditions ignored. Nothing is an error.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace includelens {

struct CodeToken {
  enum class Kind : std::uint8_t { name, keyword, literal, mark };
  std::string_view text;  ///< A mark is one character, `::` or `->`.
  std::uint32_t line = 0;
  Kind kind = Kind::mark;

  bool isName() const { return kind == Kind::name; }
  bool is(char mark) const { return kind == Kind::mark && text.size() == 1 && text[0] == mark; }
  /// Most tokens differ in size or in their first byte, which spares a call of `memcmp`.
  [[gnu::always_inline]] bool is(std::string_view word) const {
    return text.size() == word.size() && (word.empty() || (text[0] == word[0] && text == word));
  }
};

inline bool touches(const CodeToken& left, const CodeToken& right) {
  return left.text.data() + left.text.size() == right.text.data();
}

/// Returns the source text from the first token to the last. There must be at least one.
inline std::string_view textAcross(std::span<const CodeToken> tokens) {
  return {std::to_address(tokens.front().text.begin()), std::to_address(tokens.back().text.end())};
}

struct CodeDirective {
  std::string_view name;
  std::vector<CodeToken> tokens;
  std::uint32_t line = 0;
  std::uint32_t lastLine = 0;
  std::uint32_t conditions = 0;  ///< How many `#if` groups are open after it.
  bool inBraces = false;
};

struct TokenizedText {
  /// Braces stay balanced here: once a branch opens or closes one, its `#else` branches go to `otherCode`.
  std::vector<CodeToken> code;
  std::vector<CodeToken> otherCode;
  std::vector<CodeDirective> directives;
  /// The macros of comments such as `/* #undef X */`, which is how a `config.h` says that X is off here.
  std::vector<std::string_view> commentedMacros;
};

/// The result points into `text`.
TokenizedText tokenizeCode(std::string_view text);

}  // namespace includelens

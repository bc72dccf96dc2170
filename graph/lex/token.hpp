// The tokens of directives. Ordinary code is never tokenised.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string_view>
#include <vector>

#include "graph/support/name_table.hpp"

namespace includelens::lex {

/// How a dialect's lexing departs from modern C++, as a set of bits.
using LexRules = std::uint8_t;
namespace rule {
constexpr LexRules noRawStrings = 1;
constexpr LexRules noDigitSeparators = 2;
constexpr LexRules trigraphs = 4;
constexpr LexRules noDigraphs = 8;
constexpr LexRules noElifdef = 16;
constexpr LexRules noLineComments = 32;
constexpr LexRules noDirectives = 64;
}  // namespace rule

/// Interned first, so that their ids are constants.
// clang-format off
constexpr std::string_view knownSpellings[] = {
    "(", ")", ",", "#", "##", "...", "?", ":", "!", "~", "+", "-", "*", "/", "%", "<<", ">>", "<", ">", "<=", ">=",
    "==", "!=", "&", "^", "|", "&&", "||", "0", "1",
    "and", "or", "not", "not_eq", "bitand", "bitor", "xor", "compl", "true", "defined", "__VA_ARGS__", "__VA_OPT__",
    "__FILE__", "__FILE_NAME__", "__BASE_FILE__", "__LINE__", "__INCLUDE_LEVEL__", "__COUNTER__",
    "__DATE__", "__TIME__", "__TIMESTAMP__", "_Pragma", "__has_include", "__has_include_next",
    "__has_embed", ";", ".", "::",
    "__has_attribute", "__has_cpp_attribute", "__has_c_attribute", "__has_declspec_attribute"};
// clang-format on

consteval NameId known(std::string_view spelling) {
  NameId id = 0;
  while (knownSpellings[id] != spelling) ++id;
  return id;
}

enum class TokenKind : std::uint8_t {
  identifier,
  number,
  character,
  string,
  headerName,  ///< With its delimiters.
  punctuator,
  parameter,   ///< In a macro's body; `text` is its position.
  endOfMacro,  ///< Marks where the macro named by `text` may be expanded again.
  end,
};

struct Token {
  NameId text = noName;
  TokenKind kind = TokenKind::end;
  bool spaced = false;           ///< After white space, in the place to which expansion brought it.
  bool spacedAsWritten = false;  ///< After white space where it was written.
  /// A name was met within its own macro's expansion, and is never to be expanded. A comma came in an
  /// argument, and cl would not split the next call at it.
  bool painted = false;

  bool is(NameId spelling) const { return text == spelling && kind < TokenKind::parameter; }
};

/// A directive that the compiler would reject.
class DirectiveError : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

inline bool isDigit(char c) { return c >= '0' && c <= '9'; }
inline bool isNameByte(char c) {
  return isDigit(c) || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_' || c == '$' || (c & 0x80) != 0;
}
inline bool isBlank(char c) { return static_cast<unsigned char>(c) <= ' ' && c != '\n'; }
inline bool isRawPrefix(std::string_view word) {
  return word == "R" || word == "u8R" || word == "uR" || word == "UR" || word == "LR";
}

/// The end of the raw string whose opening quote is at `quote`; npos if its delimiter is not valid.
std::size_t endOfRawString(std::string_view text, std::size_t quote);

/// Where a name in quotes or angle brackets is one token.
enum class HeaderNames : std::uint8_t {
  none,
  inQueries,  ///< As the operand of `__has_include` and its like.
  atStart,
};

/// `text` holds no comments or splices.
std::vector<Token> tokenize(std::string_view text, LexRules rules, HeaderNames headerNames, NameTable& names);

}  // namespace includelens::lex

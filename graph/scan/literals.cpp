#include "graph/scan/literals.hpp"

#include <bit>
#include <string>

#include "graph/lex/token.hpp"
#include "graph/support/words.hpp"

namespace includelens::scan {
namespace {

using lex::DirectiveError;
using lex::isDigit;

/// 16 for anything but a hexadecimal digit.
unsigned digitValue(char c) {
  if (isDigit(c)) return static_cast<unsigned>(c - '0');
  const int lower = c | 0x20;
  return lower >= 'a' && lower <= 'f' ? static_cast<unsigned>(lower - 'a' + 10) : 16;
}

std::uint64_t takeDigits(std::string_view& text, unsigned base, std::size_t most = std::string_view::npos) {
  std::uint64_t value = 0;
  for (; most != 0 && !text.empty(); --most, text.remove_prefix(1)) {
    if (text.front() == '\'') continue;
    if (digitValue(text.front()) >= base) break;
    value = value * base + digitValue(text.front());
  }
  return value;
}

/// `text` starts after the backslash.
std::uint64_t takeEscape(std::string_view& text) {
  if (digitValue(text.front()) < 8) return takeDigits(text, 8, 3);
  const char letter = text.front();
  text.remove_prefix(1);
  if (letter == 'x') return takeDigits(text, 16);
  if (letter == 'u' || letter == 'U') return takeDigits(text, 16, letter == 'u' ? 4 : 8);
  const std::size_t control = std::string_view("abefnrtv").find(letter);
  return static_cast<unsigned char>(control == std::string_view::npos ? letter
                                                                      : "\a\b\x1b\f\n\r\t\v"[control]);
}

std::uint64_t takeCharacter(std::string_view& text, bool wide) {
  const auto first = static_cast<unsigned char>(text.front());
  text.remove_prefix(1);
  if (first == '\\' && !text.empty()) return takeEscape(text);
  const int length = wide ? std::countl_one(first) : 0;
  std::uint64_t value = length == 0 ? first : first & (0x7FU >> length);
  for (int i = 1; i < length && !text.empty(); ++i, text.remove_prefix(1)) {
    value = value << 6 | (static_cast<unsigned char>(text.front()) & 0x3FU);
  }
  return value;
}

Integer narrowed(std::uint64_t value, unsigned width, bool isUnsigned) {
  const unsigned spare = 64 - width;
  if (isUnsigned) return {value << spare >> spare, true};
  return {static_cast<std::uint64_t>(static_cast<std::int64_t>(value << spare) >> spare), false};
}

}  // namespace

Integer valueOfNumber(std::string_view spelling, const Dialect& dialect) {
  std::string_view rest = spelling;
  unsigned base = rest.front() == '0' ? 8 : 10;
  if (base == 8 && rest.size() > 2 && ((rest[1] | 0x20) == 'x' || (rest[1] | 0x20) == 'b')) {
    base = (rest[1] | 0x20) == 'x' ? 16 : 2;
    rest.remove_prefix(2);
  }
  const std::uint64_t bits = takeDigits(rest, base);
  if (const std::size_t width = rest.find_first_of("iI");
      dialect.microsoftExtensions && width != rest.npos && isAmong(rest.substr(width + 1), "8 16 32 64")) {
    rest = rest.substr(0, width);
  }
  if (rest.size() > 3 || rest.find_first_not_of("uUlLzZ") != std::string_view::npos) {
    throw DirectiveError(std::string(spelling.substr(0, 80)) + " is not an integer");
  }
  return {bits, rest.find_first_of("uU") != std::string_view::npos || static_cast<std::int64_t>(bits) < 0};
}

Integer valueOfCharacter(std::string_view spelling, const Dialect& dialect) {
  const std::string_view prefix = spelling.substr(0, spelling.find('\''));
  std::string_view rest = spelling.substr(prefix.size() + 1, spelling.size() - prefix.size() - 2);
  if (rest.empty()) throw DirectiveError("a character literal is empty");
  const bool wide = !prefix.empty() && prefix != "u8";
  std::uint64_t value = 0;
  std::size_t count = 0;
  for (; !rest.empty(); ++count) {
    const std::uint64_t character = takeCharacter(rest, wide);
    value = wide ? character : value << 8 | (character & 0xFF);
  }
  if (wide) return narrowed(value, prefix == "u" ? 16 : 32, prefix != "L" || dialect.unsignedWideChar);
  if (count == 1) return narrowed(value, 8, dialect.unsignedChar);
  return narrowed(value, 32, dialect.unsignedChar && dialect.family == CompilerFamily::clang);
}

}  // namespace includelens::scan

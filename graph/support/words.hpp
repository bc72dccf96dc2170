// Splits text into words and lines, as shells and compilers do.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace includelens {

enum class Quoting : std::uint8_t {
  shell,         ///< POSIX quotes and backslashes. Nothing is expanded.
  responseFile,  ///< GCC's: a backslash escapes within either kind of quote.
  windows,       ///< Only double quotes, and a backslash is special only before one.
};

struct Words {
  std::vector<std::string> words;
  bool closed = true;  ///< False if the text ends inside quotes.
};

Words splitWords(std::string_view text, Quoting quoting);
/// The text that `splitWords` takes apart into these words.
std::string joinWords(std::span<const std::string> words, Quoting quoting);

/// The parts between `separators`, without the empty ones.
std::vector<std::string_view> fieldsOf(std::string_view text, std::string_view separators);
/// Each line keeps its end: LF, CRLF or CR.
std::vector<std::string_view> splitLines(std::string_view text);
std::string_view withoutBlanks(std::string_view text);
std::string inLowerCase(std::string_view text);
/// It is equal for any two names that a file system may take for one: lower case, and nothing beyond ASCII.
std::string caselessKeyOf(std::string_view name);
/// Returns nothing unless all of `text` is a decimal number that fits.
std::optional<std::uint32_t> parseUint32(std::string_view text);
/// Removes a decimal number such as `-1.5` from the start of `text`. Returns nothing if there is none.
std::optional<double> takeDecimal(std::string_view& text);
/// Whether `word` is in the space-separated `list`.
bool isAmong(std::string_view word, std::string_view list);
/// Whether `text` holds only ASCII letters, digits and `extra`.
bool isMadeOfAlphanumerics(std::string_view text, std::string_view extra);

/// Parses a size such as "500 kB", "1.5MB" or "2 MiB". Returns nothing unless it has a unit.
std::optional<std::int64_t> parseByteSize(std::string_view text);

}  // namespace includelens

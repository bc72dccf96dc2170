// The text that commands print.
#pragma once

#include <cstdint>
#include <cstdio>
#include <string>
#include <string_view>
#include <vector>

namespace includelens {

/// `text` with control characters, direction overrides and invalid UTF-8 spelled as escapes, so that a file
/// name cannot drive the terminal.
std::string printable(std::string_view text);
/// "812 B", "4.2 kB", "18.8 MB": powers of 1000.
std::string humanBytes(std::int64_t bytes);
/// "3,714".
std::string groupedDigits(std::int64_t number);
/// "1 unit", "3,714 units".
std::string counted(std::int64_t number, std::string_view noun);
/// "1.5%", "<0.1%".
std::string percentOf(std::int64_t part, std::int64_t whole);

enum class Style : std::uint8_t { plain, heading, path, figure, faint, good, warning, bad };

struct Cell {
  std::string text;
  Style style = Style::plain;  ///< A column that has a `figure` is aligned to the right.
};

/// Buffers its output; `flush` must end its use.
class Printer {
public:
  Printer(std::FILE* stream, bool coloured) : stream_(stream), coloured_(coloured) {}

  /// Any text, made printable. A line end in it is escaped too.
  Printer& text(std::string_view text, Style style = Style::plain);
  /// The same, and ends the line.
  Printer& line(std::string_view text = {}, Style style = Style::plain);
  /// Bytes as they are, for formats with their own escaping.
  Printer& raw(std::string_view bytes);
  void table(const std::vector<std::string>& headings, const std::vector<std::vector<Cell>>& rows);
  /// A line on stderr, after what has been printed so far.
  void note(std::string_view text);
  /// Throws InputError if the output cannot be written.
  void flush();

private:
  std::FILE* stream_;
  bool coloured_;
  std::string buffer_;
};

}  // namespace includelens

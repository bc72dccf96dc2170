// The text that commands print.
#pragma once

#include <cstdint>
#include <cstdio>
#include <string>
#include <string_view>
#include <vector>

#include "server/present/wording.hpp"

namespace includelens {

enum class Style : std::uint8_t { plain, heading, path, figure, faint, good, warning, bad };

struct Cell {
  std::string text;
  Style style = Style::plain;  ///< A column that has a `figure` is aligned to the right.
};

/// Buffers its output; `flush` must end its use.
class Printer {
public:
  /// Keeps all that is printed, notes included, for `printed`.
  Printer() = default;
  Printer(std::FILE* stream, bool coloured) : stream_(stream), coloured_(coloured) {}

  /// Prints any text safely. A line end in it is escaped too.
  Printer& text(std::string_view text, Style style = Style::plain);
  /// Prints like `text`, and ends the line.
  Printer& line(std::string_view text = {}, Style style = Style::plain);
  /// Prints bytes as they are, for formats with their own escaping.
  Printer& raw(std::string_view bytes);
  void table(const std::vector<std::string>& headings, const std::vector<std::vector<Cell>>& rows);
  /// Prints a line on stderr, after what has been printed so far.
  void note(std::string_view text);
  /// Throws InputError if the output cannot be written.
  void flush();
  const std::string& printed() const { return buffer_; }

private:
  std::FILE* stream_ = nullptr;
  bool coloured_ = false;
  std::string buffer_;
};

}  // namespace includelens

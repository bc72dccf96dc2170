// Converts between offsets in UTF-8 and LSP's lines and columns. LF, CRLF and CR all end a line.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace includelens::protocol {

/// What a column counts: bytes, UTF-16 code units or code points.
enum class PositionEncoding : std::uint8_t { utf8, utf16, utf32 };

struct Position {
  std::uint32_t line = 0;
  std::uint32_t character = 0;

  auto operator<=>(const Position&) const = default;
};

struct Range {
  Position start;
  Position end;

  bool operator==(const Range&) const = default;
};

/// The bytes of the first character of a text that is not empty. An invalid byte is a character of its own.
std::size_t utf8Length(std::string_view text);

/// The text must outlive it. Whatever lies past the end of a line or of the text is clamped.
class LineIndex {
public:
  LineIndex(std::string_view text, PositionEncoding encoding);

  std::size_t offsetOf(Position position) const;
  Position positionOf(std::size_t offset) const;
  /// The range leaves out the last line's end.
  Range rangeOfLines(std::uint32_t first, std::uint32_t last) const;

private:
  std::uint32_t columnsOf(std::size_t characterBytes) const;

  std::string_view text_;
  PositionEncoding encoding_;
  std::vector<std::size_t> starts_;
};

}  // namespace includelens::protocol

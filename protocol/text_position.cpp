#include "protocol/text_position.hpp"

#include <algorithm>

#include <utf8.h>

namespace includelens::protocol {

std::size_t utf8Length(std::string_view text) {
  if (utf8::find_invalid(text.substr(0, 4)) == 0) return 1;
  const char* next = text.data();
  utf8::unchecked::next(next);
  return static_cast<std::size_t>(next - text.data());
}

LineIndex::LineIndex(std::string_view text, PositionEncoding encoding)
    : text_(text), encoding_(encoding), starts_{0} {
  const char* const end = text.data() + text.size();
  for (const char* at = text.data(); at != end; ++at) {
    const bool endsLine = *at == '\n' || (*at == '\r' && (at + 1 == end || at[1] != '\n'));
    if (endsLine) starts_.push_back(static_cast<std::size_t>(at + 1 - text.data()));
  }
}

std::uint32_t LineIndex::columnsOf(std::size_t characterBytes) const {
  if (encoding_ == PositionEncoding::utf8) return static_cast<std::uint32_t>(characterBytes);
  return encoding_ == PositionEncoding::utf16 && characterBytes == 4 ? 2 : 1;
}

std::size_t LineIndex::offsetOf(Position position) const {
  if (position.line >= starts_.size()) return text_.size();
  std::size_t offset = starts_[position.line];
  for (std::uint32_t column = 0; offset < text_.size() && text_[offset] != '\n' && text_[offset] != '\r';) {
    const std::size_t length = utf8Length(text_.substr(offset));
    column += columnsOf(length);
    if (column > position.character) break;
    offset += length;
  }
  return offset;
}

Position LineIndex::positionOf(std::size_t offset) const {
  offset = std::min(offset, text_.size());
  const auto start = std::ranges::upper_bound(starts_, offset) - 1;
  Position position{.line = static_cast<std::uint32_t>(start - starts_.begin())};
  for (std::size_t at = *start; at < offset;) {
    const std::size_t length = utf8Length(text_.substr(at));
    position.character += columnsOf(length);
    at += length;
  }
  return position;
}

Range LineIndex::rangeOfLines(std::uint32_t first, std::uint32_t last) const {
  return {positionOf(offsetOf({first, 0})), positionOf(offsetOf({last, UINT32_MAX}))};
}

}  // namespace includelens::protocol

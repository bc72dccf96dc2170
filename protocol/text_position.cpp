#include "protocol/text_position.hpp"

#include <algorithm>

namespace includelens::protocol {
namespace {

std::uint32_t utf16Units(std::size_t utf8Bytes) { return utf8Bytes == 4 ? 2 : 1; }

}  // namespace

std::size_t utf8Length(std::string_view text) {
  const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(text[at]); };
  const unsigned lead = byte(0);
  if (lead < 0xC2 || lead > 0xF4) return 1;
  const std::size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  if (text.size() < length) return 1;
  // The second byte's range rules out overlong forms, surrogates and what lies past U+10FFFF.
  const unsigned least = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
  const unsigned most = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
  if (byte(1) < least || byte(1) > most) return 1;
  for (std::size_t at = 2; at < length; ++at) {
    if ((byte(at) & 0xC0) != 0x80) return 1;
  }
  return length;
}

LineIndex::LineIndex(std::string_view text) : text_(text), starts_{0} {
  const char* const end = text.data() + text.size();
  for (const char* at = text.data(); at != end; ++at) {
    const bool endsLine = *at == '\n' || (*at == '\r' && (at + 1 == end || at[1] != '\n'));
    if (endsLine) starts_.push_back(static_cast<std::size_t>(at + 1 - text.data()));
  }
}

std::size_t LineIndex::offsetOf(Position position) const {
  if (position.line >= starts_.size()) return text_.size();
  std::size_t offset = starts_[position.line];
  for (std::uint32_t column = 0; offset < text_.size() && text_[offset] != '\n' && text_[offset] != '\r';) {
    const std::size_t length = utf8Length(text_.substr(offset));
    column += utf16Units(length);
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
    position.character += utf16Units(length);
    at += length;
  }
  return position;
}

Range LineIndex::rangeOfLines(std::uint32_t first, std::uint32_t last) const {
  return {positionOf(offsetOf({first, 0})), positionOf(offsetOf({last, UINT32_MAX}))};
}

}  // namespace includelens::protocol

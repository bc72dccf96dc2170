#include "graph/support/encoding.hpp"

#include <iterator>

#include <utf8.h>

#include "graph/support/input_error.hpp"

namespace includelens {

namespace {

void convertFromUtf16(std::string& bytes) {
  const std::size_t high = bytes.starts_with('\xFE') ? 0 : 1;
  const auto byteAt = [&](std::size_t at) { return static_cast<unsigned char>(bytes[at]); };
  std::u16string units;
  for (std::size_t at = 2; at + 1 < bytes.size(); at += 2)
    units += static_cast<char16_t>(byteAt(at + high) << 8 | byteAt(at + 1 - high));
  try {
    if (bytes.size() % 2 != 0) throw utf8::not_enough_room();
    bytes = utf8::utf16to8(units);
  } catch (const utf8::exception&) {
    throw InputError("starts as UTF-16 but is damaged; save it again as UTF-8");
  }
}

}  // namespace

void decodeText(std::string& bytes) {
  if (bytes.starts_with("\xEF\xBB\xBF")) {
    bytes.erase(0, 3);
  } else if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    convertFromUtf16(bytes);
  }
}

std::optional<std::string> withLatin1Converted(std::string_view text) {
  if (utf8::is_valid(text)) return std::nullopt;
  std::string converted;
  for (std::size_t invalid = 0; (invalid = utf8::find_invalid(text)) != text.npos;
       text.remove_prefix(invalid + 1)) {
    converted += text.substr(0, invalid);
    utf8::append(static_cast<unsigned char>(text[invalid]), std::back_inserter(converted));
  }
  return converted.append(text);
}

}  // namespace includelens

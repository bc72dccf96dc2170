#include "graph/support/encoding.hpp"

#include <cstdint>
#include <iterator>

#include <iconv.h>
#include <utf8.h>

#include "graph/support/input_error.hpp"

namespace includelens {

namespace {

void convertFromUtf16(std::string& bytes) {
  std::string text(bytes.size() * 3 / 2, '\0');
  char* in = bytes.data();
  char* out = text.data();
  std::size_t inLeft = bytes.size();
  std::size_t outLeft = text.size();
  iconv_t converter = iconv_open("UTF-8", "UTF-16");
  if (reinterpret_cast<std::intptr_t>(converter) == -1)
    throw InputError("is UTF-16, which this system's iconv cannot convert");
  iconv(converter, &in, &inLeft, &out, &outLeft);
  iconv_close(converter);
  if (inLeft != 0) throw InputError("starts as UTF-16 but is damaged; save it again as UTF-8");
  text.resize(text.size() - outLeft);
  bytes = std::move(text);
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

#include "graph/project/project_file.hpp"

#include <algorithm>

#include "graph/support/input_error.hpp"
#include "graph/support/platform/files.hpp"

namespace includelens {
namespace {

std::string utf8FromLatin1(std::string_view text) {
  std::string converted;
  for (const unsigned char byte : text) {
    if (byte >= 0x80) converted += static_cast<char>(0xC0 | byte >> 6);
    converted += static_cast<char>(byte >= 0x80 ? 0x80 | (byte & 0x3F) : byte);
  }
  return converted;
}

}  // namespace

toml::table parseProjectFile(const std::string& path) {
  constexpr std::uint64_t maxBytes = 1 << 20;
  std::string text = platform::readText(path, maxBytes);
  // toml++ bounds the nesting of values, but recurses without bound into a key such as `a.a.a`.
  constexpr std::ptrdiff_t maxDots = 10'000;
  if (std::ranges::count(text, '.') > maxDots)
    throw InputError("the file is ignored: it passes the limit of 10,000 dots");
  if (text.find('\n') == std::string::npos) std::ranges::replace(text, '\r', '\n');
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    if (error.description().find("utf-8") == std::string_view::npos) throw;
    return toml::parse(utf8FromLatin1(text));
  }
}

}  // namespace includelens

#include "graph/project/project_file.hpp"

#include <algorithm>

#include "graph/support/encoding.hpp"
#include "graph/support/input_error.hpp"

namespace includelens {

toml::table parseProjectFile(const FileSystem& disk, const std::string& path) {
  std::string text = disk.readText(path, maxProjectFileBytes);
  // toml++ bounds the nesting of values, but recurses without bound into a key such as `a.a.a`.
  constexpr std::ptrdiff_t maxDots = 10'000;
  if (std::ranges::count(text, '.') > maxDots)
    throw InputError("the file is ignored: it exceeds the limit of 10,000 dots");
  if (text.find('\n') == std::string::npos) std::ranges::replace(text, '\r', '\n');
  return toml::parse(withLatin1Converted(text).value_or(text));
}

}  // namespace includelens

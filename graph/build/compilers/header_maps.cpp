#include "graph/build/compilers/header_maps.hpp"

#include <fmt/format.h>

#include "graph/support/input_error.hpp"
#include "graph/support/words.hpp"

namespace includelens {

// A header of six words is followed by buckets of three: the offsets of a name, a prefix and a suffix among
// the strings. The words are in the byte order of the machine that wrote them.
HeaderMap parseHeaderMap(std::string_view bytes) {
  constexpr std::size_t headerWords = 6;
  const bool isBigEndian = bytes.starts_with("hmap");
  if (!isBigEndian && !bytes.starts_with("pamh")) throw InputError("is no header map");
  const auto word = [&](std::size_t index) {
    if (4 * index + 4 > bytes.size()) throw InputError("is cut short");
    std::size_t value = 0;
    for (std::size_t at = 0; at < 4; ++at)
      value = value << 8 | static_cast<unsigned char>(bytes[4 * index + (isBigEndian ? at : 3 - at)]);
    return value;
  };
  const auto text = [&](std::size_t index) {
    constexpr std::size_t maxLength = 4096;
    const std::string_view rest = bytes.substr(std::min(word(2) + word(index), bytes.size()), maxLength);
    if (rest.find('\0') == rest.npos) throw InputError("is cut short");
    return rest.substr(0, rest.find('\0'));
  };
  HeaderMap map;
  for (std::size_t bucket = 0; bucket < word(4); ++bucket) {
    const std::size_t first = headerWords + 3 * bucket;
    if (word(first) != 0)
      map.emplace(inLowerCase(text(first)), std::string(text(first + 1)).append(text(first + 2)));
  }
  return map;
}

void HeaderMaps::attachTo(PreprocessorSetup& setup) {
  for (SearchFolder& folder : setup.searchPath) {
    if (!folder.path.ends_with(".hmap")) continue;
    const Loaded& loaded = *byPath_.get(folder.path, [&] {
      stamps_.note({folder.path});
      auto result = std::make_shared<Loaded>();
      if (platform::statusOf(folder.path).kind != platform::FileKind::regular) return result;
      try {
        std::string bytes;
        platform::readFileInto(folder.path, 16 << 20, bytes);
        result->map = std::make_shared<const HeaderMap>(parseHeaderMap(bytes));
      } catch (const InputError& error) {
        result->failure = fmt::format("the header map {} {}; build the project to write it again",
                                      folder.path, error.what());
      }
      return result;
    });
    folder.map = loaded.map;
    if (!loaded.failure.empty()) setup.inexactBecause.push_back(loaded.failure);
  }
}

}  // namespace includelens

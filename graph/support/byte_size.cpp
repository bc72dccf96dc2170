#include "graph/support/byte_size.hpp"

#include <charconv>
#include <cmath>
#include <utility>

#include "graph/support/words.hpp"

namespace includelens {

std::optional<std::int64_t> parseByteSize(std::string_view text) {
  constexpr std::pair<std::string_view, double> units[] = {
      {"B", 1},         {"kB KB kb", 1e3}, {"MB mb", 1e6},  {"GB gb", 1e9},
      {"KiB", 1 << 10}, {"MiB", 1 << 20},  {"GiB", 1 << 30}};
  text = withoutBlanks(text);
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || !(number >= 0)) return std::nullopt;
  for (const auto& [names, bytes] : units) {
    if (isAmong(withoutBlanks(text.substr(end - text.data())), names) && number * bytes < 1e18) {
      return std::llround(number * bytes);
    }
  }
  return std::nullopt;
}

}  // namespace includelens

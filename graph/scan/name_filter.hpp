#pragma once

#include <bitset>
#include <cstdint>
#include <string_view>

namespace includelens::scan {

/// A one-hash Bloom filter of a folder's names. It quickly rules out most folders of a search path.
class NameFilter {
public:
  using Key = std::uint16_t;

  /// Hashes the first component of `path`, which ends at a slash or a backslash.
  static Key keyOf(std::string_view path) {
    return static_cast<Key>(std::hash<std::string_view>()(path.substr(0, path.find_first_of("/\\"))) % size);
  }

  void add(std::string_view path) { bits_[keyOf(path)] = true; }
  void addEverything() { bits_.set(); }
  bool mayHold(Key key) const { return bits_[key]; }

private:
  static constexpr std::size_t size = 2048;
  std::bitset<size> bits_;
};

}  // namespace includelens::scan

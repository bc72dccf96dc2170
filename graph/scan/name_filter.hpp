#pragma once

#include <bitset>
#include <cstdint>
#include <string_view>

namespace includelens::scan {

/// A one-hash Bloom filter of a folder's names. It quickly rules out most folders of a search path.
class NameFilter {
public:
  using Key = std::uint16_t;

  /// Hashes the first component of `path`, which ends at a slash or a backslash. Names with the same
  /// `caselessKeyOf` get the same key.
  static Key keyOf(std::string_view path) {
    std::uint32_t hash = 0;
    for (const unsigned char byte : path) {
      if (byte == '/' || byte == '\\') break;
      if (byte < 0x80) hash = (hash + (byte | 0x20U)) * 0x9E3779B1U;
    }
    return static_cast<Key>((hash >> 16) % size);
  }

  void add(std::string_view path) { bits_[keyOf(path)] = true; }
  void addEverything() { bits_.set(); }
  bool mayHold(Key key) const { return bits_[key]; }

private:
  static constexpr std::size_t size = 2048;
  std::bitset<size> bits_;
};

}  // namespace includelens::scan

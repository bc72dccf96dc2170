// Tells at a glance that a folder lacks a name, which is the outcome of most steps along a search path.
#pragma once

#include <bitset>
#include <cstdint>
#include <string_view>

namespace includelens::scan {

/// A Bloom filter with one hash.
class NameFilter {
public:
  using Key = std::uint16_t;

  /// Of the first component of `path`, whichever way its slashes lean.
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

// How much code a build reads, and how much an edit saves.
#pragma once

#include <cstdint>

namespace includelens {

struct Size {
  std::int64_t files = 0;
  std::int64_t codeBytes = 0;
  std::int64_t diskBytes = 0;

  bool operator==(const Size&) const = default;
  Size& operator+=(const Size& other) {
    files += other.files;
    codeBytes += other.codeBytes;
    diskBytes += other.diskBytes;
    return *this;
  }
};

struct Saving {
  std::int64_t units = 0;  ///< Those that lose at least one file.
  std::int64_t codeBytes = 0;
  std::int64_t diskBytes = 0;

  bool operator==(const Saving&) const = default;
  Saving& operator+=(const Saving& other) {
    units += other.units;
    codeBytes += other.codeBytes;
    diskBytes += other.diskBytes;
    return *this;
  }
  Saving operator-() const { return {-units, -codeBytes, -diskBytes}; }
};

}  // namespace includelens

// The vocabulary that every part of the graph shares.
#pragma once

#include <compare>
#include <cstdint>
#include <stdexcept>
#include <string>

namespace includelens {

/// A real file (links resolved). Ids stay valid across the scans that descend from one load.
using FileId = std::uint32_t;
/// A position in the compile database.
using UnitIndex = std::uint32_t;

/// Where the knowledge of an edge comes from, strongest first.
enum class Origin : std::uint8_t { scan, map, text };

struct Problem {
  std::string path;        ///< Absolute.
  std::uint32_t line = 0;  ///< From 1; 0 when the problem concerns the whole file.
  std::string message;

  auto operator<=>(const Problem&) const = default;
};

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

/// One line of one file.
struct FileLine {
  FileId file = 0;
  std::uint32_t line = 0;

  auto operator<=>(const FileLine&) const = default;
};

/// The user's argument or input cannot be used. The message names the cause and, if there is one, the remedy.
class InputError : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

}  // namespace includelens

#pragma once

#include <compare>
#include <cstdint>

namespace includelens {

// Each id is an enumeration without values: it can index a vector, but no other id or number converts to it.

/// A real file, with links resolved. Ids stay valid across the scans that descend from one load.
enum FileId : std::uint32_t {};
/// A position in the compile database.
enum UnitIndex : std::uint32_t {};

inline constexpr FileId noFile{UINT32_MAX};

inline FileId& operator++(FileId& file) { return file = FileId{file + 1}; }
inline UnitIndex& operator++(UnitIndex& unit) { return unit = UnitIndex{unit + 1}; }

/// Where the knowledge of an edge comes from, strongest first.
enum class Origin : std::uint8_t { scan, map, text };

/// Which way to follow includes from a file.
enum class Direction : std::uint8_t { includes, includers };

struct FileLine {
  FileId file{};
  std::uint32_t line = 0;

  auto operator<=>(const FileLine&) const = default;
};

}  // namespace includelens

// How files, units and lines are referred to.
#pragma once

#include <compare>
#include <cstdint>

namespace includelens {

/// A real file (links resolved). Ids stay valid across the scans that descend from one load.
using FileId = std::uint32_t;
/// A position in the compile database.
using UnitIndex = std::uint32_t;

/// Where the knowledge of an edge comes from, strongest first.
enum class Origin : std::uint8_t { scan, map, text };

/// One line of one file.
struct FileLine {
  FileId file = 0;
  std::uint32_t line = 0;

  auto operator<=>(const FileLine&) const = default;
};

}  // namespace includelens

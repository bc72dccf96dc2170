#pragma once

#include <compare>
#include <cstdint>
#include <string>

namespace includelens {

/// A fault in the user's input that is reported without stopping the work.
struct Problem {
  std::string path;        ///< Absolute.
  std::uint32_t line = 0;  ///< From 1; 0 when the problem concerns the whole file.
  std::string message;

  auto operator<=>(const Problem&) const = default;
};

}  // namespace includelens

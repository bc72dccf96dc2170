// A sequence of files in which each includes the next, whether the scan, a map or text matching found it.
#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <vector>

namespace includelens {

struct ChainStep {
  std::string path;
  std::uint32_t line = 0;  ///< The line that includes the next step; 0 if there is none or it is unknown.
  bool forced = false;     ///< The command line, and not this file, includes the next step.
  std::string module;      ///< The line imports the next step under this name, and does not include it.

  auto operator<=>(const ChainStep&) const = default;
};
using Chain = std::vector<ChainStep>;

}  // namespace includelens

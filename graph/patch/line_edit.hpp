#pragma once

#include <cstdint>
#include <string>

namespace includelens {

/// An edit replaces `remove` lines, from `line` on, with `insert`. Lines are those of the unedited file.
struct LineEdit {
  std::string file;  ///< This is a real path.
  std::uint32_t line = 0;
  std::uint32_t remove = 0;
  std::string insert;  ///< These are whole lines, with the file's own line ending.

  auto operator<=>(const LineEdit&) const = default;
};

}  // namespace includelens

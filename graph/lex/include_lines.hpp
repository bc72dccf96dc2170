// Finds the includes and imports of one text with the scanner's lexer, ignoring conditions.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace includelens {

enum class IncludeStyle : std::uint8_t { quoted, angled, computed };

struct IncludeLine {
  std::uint32_t line = 0;      ///< The line of the `#`, counted from 1.
  std::uint32_t lastLine = 0;  ///< Later than `line` when a splice or a comment continues the directive.
  std::string name;            ///< Without delimiters; for a computed include, its tokens.
  IncludeStyle style = IncludeStyle::quoted;
  bool next = false;         ///< `#include_next`.
  bool conditional = false;  ///< Inside a condition other than the file's guard.
  /// The bytes of `name` in the text.
  std::uint32_t nameBegin = 0;
  std::uint32_t nameEnd = 0;

  bool operator==(const IncludeLine&) const = default;
};

std::vector<IncludeLine> includeLinesOf(std::string_view text);

/// An import, or the declaration that names a module.
struct ModuleLine {
  std::uint32_t line = 0;
  std::string written;  ///< What follows the keywords, without comments.
  bool isImport = true;
};

std::vector<ModuleLine> moduleLinesOf(std::string_view text);

/// Returns `text` without the includes that start on `lines`, and without the lines that this leaves blank.
/// Throws InputError if no include starts on one of them.
std::string withIncludesDeleted(std::string_view text, const std::set<std::uint32_t>& lines);

}  // namespace includelens

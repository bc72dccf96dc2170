// The error messages of GCC and Clang.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace includelens {

struct CompilerError {
  std::string path;  ///< This is a real path, or is empty if the error has no location.
  std::uint32_t line = 0;
  std::string message;
  bool isInInstantiation = false;  ///< Later code than that at `line` instantiated a template.
};

/// Reads the output of a compiler that ran in `directory`.
std::vector<CompilerError> errorsIn(std::string_view output, const std::string& directory);
/// Returns the identifiers that a message quotes, without qualifiers. `operator<<` counts as one.
std::vector<std::string> namesQuotedIn(std::string_view message);

}  // namespace includelens

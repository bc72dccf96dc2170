// The error messages of GCC and Clang.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace includelens::advice {

struct CompilerError {
  std::string path;  ///< Real; empty if the error has no place.
  std::uint32_t line = 0;
  std::string message;
};

/// Reads the output of a compiler that ran in `directory`.
std::vector<CompilerError> errorsIn(std::string_view output, const std::string& directory);
/// The identifiers that a message quotes, without their qualifiers; `operator<<` is one.
std::vector<std::string> namesQuotedIn(std::string_view message);

}  // namespace includelens::advice

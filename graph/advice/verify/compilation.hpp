// Compiling one unit in a mirror, syntax only, with its own trusted compiler and vetted flags.
#pragma once

#include <string>
#include <vector>

#include "graph/advice/verify/mirror.hpp"

namespace includelens::advice {

struct CompilerError {
  std::string path;  ///< Real; empty if the error has no place.
  std::uint32_t line = 0;
  std::string message;
};

struct SyntaxResult {
  enum class Verdict : std::uint8_t { passed, failed, unknown };
  Verdict verdict = Verdict::unknown;
  std::vector<CompilerError> errors;  ///< At least one if it failed.
  std::string reason;                 ///< Why it is unknown.
};

/// Any thread may call it, for different units.
SyntaxResult checkSyntax(const Scan& scan, UnitIndex unit, const Mirror& mirror, const TaskControl& control);

/// Reads the output of GCC or Clang, run in `directory`.
std::vector<CompilerError> errorsIn(std::string_view output, const std::string& directory);
/// The identifiers that a message quotes, without their qualifiers; `operator<<` is one.
std::vector<std::string> namesQuotedIn(std::string_view message);

}  // namespace includelens::advice

// What one compilation came to, and the bytes in which it is remembered.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "graph/proof/compiler_errors.hpp"
#include "graph/proof/emitted_code.hpp"

namespace includelens {

struct Compilation {
  enum class Verdict : std::uint8_t { passed, failed, unknown };
  Verdict verdict = Verdict::unknown;
  std::vector<CompilerError> errors;  ///< A failed compilation has at least one.
  std::string reason;                 ///< It says why the verdict is unknown.
  EmittedCode code;
};

/// Raise this whenever the bytes change, or what is read from a compiler's assembly or messages does.
inline constexpr int compilationFormat = 3;

/// The verdict must be known.
std::string bytesOf(const Compilation& result, const SymbolTable& symbols);
/// The bytes must come from `bytesOf`. Returns nothing if they are cut short.
std::optional<Compilation> compilationIn(std::string_view bytes, SymbolTable& symbols);

}  // namespace includelens

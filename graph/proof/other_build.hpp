#pragma once

#include <cstdint>
#include <string>

namespace includelens {

/// A build that is not loaded, with the number of its units that are at risk.
struct OtherBuild {
  enum class Kind : std::uint8_t { ndebug, unbuilt, noPrecompiledHeader, secondCompiler };
  Kind kind = Kind::ndebug;
  std::string name;  ///< It follows "compiles", as "without NDEBUG" does.
  std::size_t passed = 0;
  std::size_t uncompilable = 0;  ///< These do not compile here, even without the edits.
  std::size_t notSampled = 0;
};

}  // namespace includelens

#pragma once

#include <cstdint>
#include <string_view>

#include "graph/model/preprocessor_setup.hpp"

namespace includelens::scan {

/// An intmax_t or uintmax_t.
struct Integer {
  std::uint64_t bits = 0;
  bool isUnsigned = false;

  std::int64_t asSigned() const { return static_cast<std::int64_t>(bits); }
  bool isNegative() const { return !isUnsigned && asSigned() < 0; }
};

/// These evaluate a literal in an `#if`. Both throw DirectiveError.
Integer valueOfNumber(std::string_view spelling, const Dialect& dialect);
Integer valueOfCharacter(std::string_view spelling, const Dialect& dialect);

}  // namespace includelens::scan

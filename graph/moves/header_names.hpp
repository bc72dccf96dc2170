// The places where a text names a header.
#pragma once

#include <string>
#include <vector>

#include "graph/lex/include_lines.hpp"

namespace includelens {

struct NamedHeader : IncludeLine {
  bool isProbe = false;  ///< By `__has_include`, for which finding nothing is an answer too.
};

/// Includes and probes, active or not, in the order of the text. Names that macros make are left out.
std::vector<NamedHeader> headersNamedIn(std::string_view text);

}  // namespace includelens

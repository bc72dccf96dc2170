// The places where a text names a header.
#pragma once

#include <string_view>
#include <vector>

#include "graph/lex/include_lines.hpp"

namespace includelens {

struct NamedHeader : IncludeLine {
  bool isProbe = false;  ///< A probe is a `__has_include`, for which finding nothing is valid too.
};

/// Returns includes and probes, active or not, in text order. Computed names are left out.
std::vector<NamedHeader> headersNamedIn(std::string_view text);

}  // namespace includelens

#pragma once

#include <string_view>

namespace includelens {

/// Matches one name as git does, byte by byte: `*`, `?`, `[…]` with ranges and classes, and backslashes.
bool matchesWildcards(std::string_view pattern, std::string_view name, bool ignoresCase);

}  // namespace includelens

#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace includelens {

/// Parses a size such as "500 kB", "1.5MB" or "2 MiB". Returns nothing unless it has a unit.
std::optional<std::int64_t> parseByteSize(std::string_view text);

}  // namespace includelens

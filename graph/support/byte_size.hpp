#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace includelens {

/// Reads a size as people write it: "500 kB", "1.5MB", "2 MiB". Nothing unless it has a unit.
std::optional<std::int64_t> parseByteSize(std::string_view text);

}  // namespace includelens

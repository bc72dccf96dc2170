#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace includelens {

/// Drops a byte-order mark and converts UTF-16 to UTF-8. Any other bytes stay as they are.
void decodeText(std::string& bytes);

/// Converts each byte that is not valid UTF-8 as if it were Latin-1. Returns nothing if all are valid.
std::optional<std::string> withLatin1Converted(std::string_view text);

}  // namespace includelens

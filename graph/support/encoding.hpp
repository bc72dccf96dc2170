// From the bytes that editors and build tools save to UTF-8.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace includelens {

/// Drops a byte-order mark and converts UTF-16 to UTF-8. Any other bytes stay as they are.
void decodeText(std::string& bytes);

/// `text` with each byte that is not part of a UTF-8 sequence taken as Latin-1. Nothing if there is none.
std::optional<std::string> withLatin1Converted(std::string_view text);

}  // namespace includelens

#include "graph/support/text_key.hpp"

#include <cstdint>

#include <sha1.h>

namespace includelens {

std::string keyOfText(std::string_view text) {
  constexpr std::size_t keptDigits = 16;
  char digest[SHA1_DIGEST_STRING_LENGTH];
  return {SHA1Data(reinterpret_cast<const std::uint8_t*>(text.data()), text.size(), digest), keptDigits};
}

}  // namespace includelens

#pragma once

#include <string>
#include <string_view>

namespace includelens {

/// A short digest, which stays the same from run to run.
std::string keyOfText(std::string_view text);

}  // namespace includelens

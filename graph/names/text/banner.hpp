#pragma once

#include <string_view>

namespace includelens {

/// Whether the comments at the top of a text say that a tool wrote it.
bool saysItIsGenerated(std::string_view text);

}  // namespace includelens

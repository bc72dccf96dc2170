#pragma once

#include <string_view>

namespace includelens {

/// `*` and `?` stay within one folder, and `**` does not.
bool matchesGlob(std::string_view glob, std::string_view path);

}  // namespace includelens

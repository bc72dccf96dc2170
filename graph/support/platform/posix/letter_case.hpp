#pragma once

#include <string>

namespace includelens::platform {

/// Respells a path that exists and has no links. `realpath` leaves the case as it was typed.
std::string inStoredCase(std::string path);

}  // namespace includelens::platform

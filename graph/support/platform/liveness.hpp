#pragma once

#include <cstdint>

namespace includelens::platform {

/// Whether a process with this id exists, whoever owns it.
bool processExists(std::int64_t id);

}  // namespace includelens::platform

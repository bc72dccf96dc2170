#pragma once

#include <spawn.h>

namespace includelens::platform {

/// Keeps all but the standard streams from a child, where the system has a way. Ours close on exec anyhow.
void closeOtherDescriptors(posix_spawn_file_actions_t& actions);

}  // namespace includelens::platform

// What POSIX alone can do in place of linux/system.cpp.
#include <algorithm>
#include <thread>

#include "graph/support/platform/memory.hpp"
#include "graph/support/platform/posix/spawning.hpp"
#include "graph/support/platform/process.hpp"

namespace includelens::platform {

void releaseFreedMemory() {}

unsigned usableCores() { return std::max(1U, std::thread::hardware_concurrency()); }

void closeOtherDescriptors(posix_spawn_file_actions_t& /*actions*/) {}

}  // namespace includelens::platform

// The small calls that Linux has and POSIX lacks.
#include <algorithm>
#include <thread>

#include <malloc.h>
#include <sched.h>

#include "graph/support/platform/memory.hpp"
#include "graph/support/platform/posix/spawning.hpp"
#include "graph/support/platform/process.hpp"

namespace includelens::platform {

void releaseFreedMemory() {
#ifdef __GLIBC__
  ::malloc_trim(0);
#endif
}

unsigned usableCores() {
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return static_cast<unsigned>(CPU_COUNT(&allowed));
  return std::max(1U, std::thread::hardware_concurrency());
}

void closeOtherDescriptors([[maybe_unused]] posix_spawn_file_actions_t& actions) {
#if defined(__GLIBC__) && __GLIBC_MINOR__ >= 34
  posix_spawn_file_actions_addclosefrom_np(&actions, 3);
#endif
}

}  // namespace includelens::platform

#include "graph/support/platform/cores.hpp"

#include <algorithm>
#include <thread>

#include <sched.h>

namespace includelens::platform {

unsigned usableCores() {
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return static_cast<unsigned>(CPU_COUNT(&allowed));
  return std::max(1U, std::thread::hardware_concurrency());
}

}  // namespace includelens::platform

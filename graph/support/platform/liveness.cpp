#include "graph/support/platform/liveness.hpp"

#include <cerrno>
#include <csignal>
#include <limits>

namespace includelens::platform {

bool processExists(std::int64_t id) {
  if (id <= 0 || id > std::numeric_limits<pid_t>::max()) return false;
  return ::kill(static_cast<pid_t>(id), 0) == 0 || errno == EPERM;
}

}  // namespace includelens::platform

#include "graph/support/platform/memory.hpp"

#include <malloc.h>

namespace includelens::platform {

void releaseFreedMemory() {
#ifdef __GLIBC__
  ::malloc_trim(0);
#endif
}

}  // namespace includelens::platform

#pragma once

#include "graph/support/input_error.hpp"
#include "graph/support/platform/files.hpp"

namespace includelens::platform {

/// Throws what `readFileInto` does for a file that it refuses.
inline void requireReadable(const FileStatus& status, std::uint64_t maxBytes) {
  if (status.kind != FileKind::regular) throw InputError("is not a regular file");
  if (status.stamp.size > maxBytes)
    throw InputError("is larger than the limit of " + std::to_string(maxBytes >> 20) + " MiB");
}

}  // namespace includelens::platform

#pragma once

#include "graph/support/platform/process.hpp"

namespace includelens::platform {

/// Why a child that has written `receivedBytes` has to be ended now, if it has.
std::optional<ProcessResult::End> reasonToEnd(const ProcessRequest& request,
                                              std::chrono::steady_clock::time_point started,
                                              std::uint64_t receivedBytes);

}  // namespace includelens::platform

// The failures that every system words alike.
#pragma once

#include <string>

#include "protocol/rpc_error.hpp"

namespace includelens::protocol {

[[noreturn]] inline void throwNobodyListens(const std::string& path) {
  throw TransportError("no server is listening on " + path + "; start one with: includelens serve --socket " +
                       path);
}

[[noreturn]] inline void throwAnotherListens(const std::string& path) {
  throw TransportError("another server is already listening on " + path +
                       "; stop it, or choose another path");
}

}  // namespace includelens::protocol

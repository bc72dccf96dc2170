// Asking a daemon one question.
#pragma once

#include <string>

#include <nlohmann/json_fwd.hpp>

#include "protocol/rpc_error.hpp"

namespace includelens::protocol {

/// Connects, sends one request and blocks until its result. Throws RpcError for an error reply, and
/// TransportError if nothing listens there or the connection breaks.
nlohmann::json askOverSocket(const std::string& socketPath, const std::string& method,
                             const nlohmann::json& params);

}  // namespace includelens::protocol

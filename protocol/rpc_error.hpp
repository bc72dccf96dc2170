// The two ways in which a conversation fails.
#pragma once

#include <stdexcept>
#include <string>

namespace includelens::protocol {

enum class ErrorCode : int {
  parseError = -32700,
  invalidRequest = -32600,
  methodNotFound = -32601,
  invalidParams = -32602,
  internalError = -32603,
  serverNotInitialized = -32002,
  requestCancelled = -32800,
  requestFailed = -32803,
};

/// The error reply to one request.
class RpcError : public std::runtime_error {
public:
  RpcError(ErrorCode code, const std::string& message) : std::runtime_error(message), code_(code) {}
  ErrorCode code() const { return code_; }

private:
  ErrorCode code_;
};

/// A socket cannot be opened, or has broken. The message names it, the cause and the remedy.
class TransportError : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

}  // namespace includelens::protocol

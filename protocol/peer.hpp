// One side of a JSON-RPC 2.0 conversation. Used on the event loop's thread only.
#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <map>
#include <memory>
#include <string>

#include <nlohmann/json_fwd.hpp>

#include "protocol/connection.hpp"
#include "protocol/rpc_error.hpp"

namespace includelens::protocol {

/// A request's id as JSON text, so that 1 and "1" differ.
using RequestId = std::string;

class Peer : public Receiver {
public:
  /// `result` is null if the reply was an error.
  using ReplyHandler = std::function<void(const nlohmann::json* result)>;

  explicit Peer(std::shared_ptr<Connection> connection) : connection_(std::move(connection)) {}

  void reply(const RequestId& id, const nlohmann::json& result);
  /// Sends a result that another thread has already turned into text.
  void replyWithText(const RequestId& id, std::string_view result);
  void refuse(const RequestId& id, const RpcError& error);
  void notify(std::string_view method, const nlohmann::json& params);
  void request(std::string_view method, const nlohmann::json& params, ReplyHandler onReply = {});

  Connection& connection() { return *connection_; }
  void onFrame(const Frame& frame) final;

protected:
  /// Must reply exactly once, now or later. Throwing is a reply: see `asRpcError`.
  virtual void onRequest(const RequestId& id, const std::string& method, const nlohmann::json& params) = 0;
  virtual void onNotification(const std::string& method, const nlohmann::json& params) = 0;

private:
  void dispatch(const nlohmann::json& message, RequestId& replyTo);
  void takeReply(const nlohmann::json& message);

  std::shared_ptr<Connection> connection_;
  std::int64_t lastId_ = 0;
  std::map<std::int64_t, ReplyHandler> awaited_;
};

/// The reply for a handler that threw. The JSON library's exceptions come from reading bad params.
RpcError asRpcError(const std::exception& error);

}  // namespace includelens::protocol

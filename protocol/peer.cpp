#include "protocol/peer.hpp"

#include <nlohmann/json.hpp>

#include "protocol/json_text.hpp"
#include "protocol/log.hpp"
#include "protocol/lsp.hpp"

namespace includelens::protocol {

using nlohmann::json;

namespace {

json callOf(std::string_view method, const json& params) {
  json call = {{"jsonrpc", "2.0"}, {"method", method}};
  if (!params.is_null()) call["params"] = params;
  return call;
}

void requireThat(bool holds, const char* rule) {
  if (!holds) throw RpcError(ErrorCode::invalidRequest, rule);
}

}  // namespace

RpcError asRpcError(const std::exception& error) {
  if (const auto* refusal = dynamic_cast<const RpcError*>(&error)) return *refusal;
  if (dynamic_cast<const json::exception*>(&error) != nullptr) {
    return {ErrorCode::invalidParams, "bad params: " + plainReason(error)};
  }
  return {ErrorCode::internalError, error.what()};
}

void Peer::reply(const RequestId& id, const json& result) { replyWithText(id, toText(result)); }

void Peer::replyWithText(const RequestId& id, std::string_view result) {
  std::string message = R"({"jsonrpc":"2.0","id":)" + id + R"(,"result":)";
  message.reserve(message.size() + result.size() + 1);
  connection_->send(message.append(result).append("}"));
}

void Peer::refuse(const RequestId& id, const RpcError& error) {
  const bool isOurFault = error.code() == ErrorCode::internalError;
  log(isOurFault ? LogLevel::error : LogLevel::debug, "request " + id + " failed: " + error.what());
  const json body = {{"code", static_cast<int>(error.code())}, {"message", error.what()}};
  connection_->send(R"({"jsonrpc":"2.0","id":)" + id + R"(,"error":)" + toText(body) + "}");
}

void Peer::notify(std::string_view method, const json& params) {
  connection_->send(toText(callOf(method, params)));
}

void Peer::request(std::string_view method, const json& params, ReplyHandler onReply) {
  json call = callOf(method, params);
  call["id"] = ++lastId_;
  if (onReply) awaited_[lastId_] = std::move(onReply);
  connection_->send(toText(call));
}

void Peer::onFrame(const Frame& frame) {
  RequestId replyTo = "null";
  try {
    if (!frame.defect.empty()) throw RpcError(ErrorCode::parseError, frame.defect);
    dispatch(parseMessage(frame.body), replyTo);
  } catch (const std::exception& error) {
    if (replyTo.empty()) {
      log(LogLevel::warning, std::string("dropped a message: ") + asRpcError(error).what());
    } else {
      refuse(replyTo, asRpcError(error));
    }
  }
}

/// Keeps `replyTo` at the id that a failure is to be reported to; empty for a message that takes no reply.
void Peer::dispatch(const json& message, RequestId& replyTo) {
  requireThat(message.is_object(), "a message must be an object; LSP has no batches");
  if (!message.contains("method") && (message.contains("result") || message.contains("error"))) {
    replyTo.clear();
    takeReply(message);
    return;
  }
  const json& id = fieldAt(message, {"id"});
  requireThat(id.is_null() || id.is_number() || id.is_string(), "'id' must be a number or a string");
  replyTo = toText(id);
  requireThat(fieldAt(message, {"jsonrpc"}) == "2.0", "'jsonrpc' must be \"2.0\"");
  requireThat(fieldAt(message, {"method"}).is_string(), "'method' must be a string");

  const auto& method = message["method"].get_ref<const std::string&>();
  const json& params = fieldAt(message, {"params"});
  log(LogLevel::debug, "received " + method);
  if (message.contains("id")) {
    onRequest(replyTo, method, params);
  } else {
    replyTo.clear();
    onNotification(method, params);
  }
}

void Peer::takeReply(const json& message) {
  const json& id = fieldAt(message, {"id"});
  if (!id.is_number_integer()) return;
  const auto awaited = awaited_.extract(id.get<std::int64_t>());
  if (awaited) awaited.mapped()(message.contains("result") ? &message["result"] : nullptr);
}

}  // namespace includelens::protocol

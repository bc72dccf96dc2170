#include "protocol/socket_client.hpp"

#include <array>
#include <cerrno>

#include <nlohmann/json.hpp>
#include <sys/socket.h>

#include "protocol/framing.hpp"
#include "protocol/json_text.hpp"
#include "protocol/lsp.hpp"
#include "protocol/unix_socket.hpp"

namespace includelens::protocol {

using nlohmann::json;

namespace {

bool sendAll(const Handle& socket, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t sent = ::send(socket.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) return false;
    if (sent > 0) bytes.remove_prefix(static_cast<std::size_t>(sent));
  }
  return true;
}

/// The first frame is the reply, since a daemon sends no notifications before `initialize`.
std::optional<Frame> receiveFrame(const Handle& socket) {
  FrameReader frames(SIZE_MAX);  // Answers are as large as the project.
  std::array<char, 65536> chunk{};
  while (true) {
    if (std::optional<Frame> frame = frames.next()) return frame;
    const ssize_t size = ::recv(socket.get(), chunk.data(), chunk.size(), 0);
    if (size == 0 || (size < 0 && errno != EINTR)) return std::nullopt;
    if (size > 0) frames.feed({chunk.data(), static_cast<std::size_t>(size)});
  }
}

}  // namespace

json askOverSocket(const std::string& socketPath, const std::string& method, const json& params) {
  const Handle socket = connectTo(socketPath);
  const json request = {{"jsonrpc", "2.0"}, {"id", 1}, {"method", method}, {"params", params}};
  const auto frame = sendAll(socket, framed(toText(request))) ? receiveFrame(socket) : std::nullopt;
  if (!frame)
    throw TransportError("the server on " + socketPath + " closed the connection without answering");

  json reply = json::parse(frame->body, nullptr, /*allow_exceptions=*/false);
  if (reply.contains("result")) return std::move(reply["result"]);
  const json& code = fieldAt(reply, {"error", "code"});
  const json& message = fieldAt(reply, {"error", "message"});
  if (!code.is_number_integer() || !message.is_string()) {
    throw TransportError("what listens on " + socketPath + " is not an includelens server");
  }
  throw RpcError(static_cast<ErrorCode>(code.get<int>()), message.get<std::string>());
}

}  // namespace includelens::protocol

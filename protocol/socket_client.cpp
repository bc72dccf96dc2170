#include "protocol/socket_client.hpp"

#include <array>

#include <nlohmann/json.hpp>

#include "protocol/framing.hpp"
#include "protocol/json_text.hpp"
#include "protocol/lsp.hpp"
#include "protocol/transport/transport.hpp"

namespace includelens::protocol {

using nlohmann::json;

namespace {

/// The first frame is the reply, since a daemon sends no notifications before `initialize`.
std::optional<Frame> receiveFrame(BlockingConnection& daemon) {
  FrameReader frames(SIZE_MAX);  // Answers are as large as the project.
  std::array<char, bytesPerRead> chunk{};
  while (true) {
    if (std::optional<Frame> frame = frames.next()) return frame;
    const std::size_t size = daemon.receive(chunk);
    if (size == 0) return std::nullopt;
    frames.feed({chunk.data(), size});
  }
}

}  // namespace

json askOverSocket(const std::string& socketPath, const std::string& method, const json& params) {
  const std::unique_ptr<BlockingConnection> daemon = connectToDaemon(socketPath);
  const json request = {{"jsonrpc", "2.0"}, {"id", 1}, {"method", method}, {"params", params}};
  const auto frame = daemon->sendAll(framed(toText(request))) ? receiveFrame(*daemon) : std::nullopt;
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

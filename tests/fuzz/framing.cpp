// Any bytes give the same frames whole as in pieces, and each body is parsed or refused cleanly.
#include "protocol/framing.hpp"

#include <cstdint>
#include <cstdlib>
#include <vector>

#include <nlohmann/json.hpp>

#include "protocol/json_text.hpp"
#include "protocol/rpc_error.hpp"

namespace {

using namespace includelens::protocol;

std::vector<Frame> framesOfStream(std::string_view stream, std::size_t chunkBytes) {
  constexpr std::size_t maxBodyBytes = 2000;
  FrameReader reader(maxBodyBytes);
  std::vector<Frame> frames;
  for (std::size_t at = 0; at < stream.size(); at += chunkBytes) {
    reader.feed(stream.substr(at, chunkBytes));
    while (auto frame = reader.next()) frames.push_back(std::move(*frame));
  }
  return frames;
}

bool survivesEcho(std::string_view body) {
  nlohmann::json message;
  try {
    message = parseMessage(body);
  } catch (const RpcError& error) {
    return error.code() == ErrorCode::parseError;
  }
  return parseMessage(toText(message)) == message;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view stream(reinterpret_cast<const char*>(data), size);
  const std::vector<Frame> frames = framesOfStream(stream, size + 1);
  if (frames != framesOfStream(stream, size % 13 + 1) || !survivesEcho(stream)) std::abort();
  for (const Frame& frame : frames) {
    if (!survivesEcho(frame.body)) std::abort();
  }
  return 0;
}

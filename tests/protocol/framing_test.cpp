#include "protocol/framing.hpp"

#include <vector>

#include <doctest/doctest.h>

namespace includelens::protocol {
namespace {

constexpr std::size_t smallLimit = 40;

/// Bodies, with `!` for each defect.
std::string framesIn(std::string_view stream, std::size_t chunkBytes) {
  FrameReader reader(smallLimit);
  std::string found;
  for (std::size_t at = 0; at < stream.size(); at += chunkBytes) {
    reader.feed(stream.substr(at, chunkBytes));
    while (const auto frame = reader.next()) found += frame->defect.empty() ? "[" + frame->body + "]" : "!";
  }
  return found;
}

TEST_CASE("frames are the same however the stream is cut") {
  const std::string good = framed("ok");
  const std::vector<std::pair<std::string, std::string>> cases = {
      {good + framed("") + framed("é"), "[ok][][é]"},
      {"content-length:2\n\nok", "[ok]"},
      {"Content-Type: application/json\r\nContent-Length: 2 \r\nX-Other: 1\r\n\r\nok", "[ok]"},
      {good + "\r\n\n" + good, "[ok][ok]"},
      {"Content-Length: 3\r\n\r\nok", ""},
      {"Content-Type: text\r\n\r\n{}" + good, "![ok]"},
      {"Content-Length: two\r\n\r\n{}" + good, "![ok]"},
      {"Content-Length: -2\r\n\r\n{}" + good, "![ok]"},
      {"Content-Length:\r\n\r\n{}" + good, "![ok]"},
      {"Content-Length: 99999999999999999999999\r\n\r\n" + good, "![ok]"},
      {"Content-Length: 1\r\n\r\nok" + good, "[o]![ok]"},
      {"hello\nthere\n" + good, "![ok]"},
      {std::string(5000, 'x') + good, "![ok]"},
      {framed(std::string(smallLimit, 'x')), "[" + std::string(smallLimit, 'x') + "]"},
      {framed(std::string(smallLimit + 1, 'x')) + good, "![ok]"},
      {"Content-Length: 1000000\r\n\r\n" + good, "![ok]"},
      {framed(R"({"a text that is too long": "Content-Length: 1\r\n\r\nx"})") + good, "![ok]"},
  };
  for (const auto& testCase : cases) {
    CAPTURE(testCase.first);
    for (const std::size_t chunkBytes : {1, 7, 10'000})
      CHECK(framesIn(testCase.first, chunkBytes) == testCase.second);
  }
}

}  // namespace
}  // namespace includelens::protocol

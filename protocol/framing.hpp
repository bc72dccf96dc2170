// Cutting a byte stream into `Content-Length` frames.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace includelens::protocol {

inline constexpr std::size_t maxMessageBytes = std::size_t{64} << 20;
inline constexpr std::size_t bytesPerRead = 64 << 10;

struct Frame {
  std::string body;
  std::string defect;  ///< It says why there is no body, and is empty for a good frame.

  bool operator==(const Frame&) const = default;
};

/// After a bad or oversized frame it drops input up to the next `Content-Length` header. Skipping the stated
/// length instead would lose good frames whenever that length is the mistake.
class FrameReader {
public:
  explicit FrameReader(std::size_t maxBodyBytes = maxMessageBytes) : maxBodyBytes_(maxBodyBytes) {}

  void feed(std::string_view bytes);
  /// Returns nothing until a whole frame has been fed.
  std::optional<Frame> next();

private:
  enum class State { betweenFrames, inHeader, inBody, lost };

  std::string_view unread() const { return std::string_view(buffer_).substr(consumed_); }
  bool findNextHeader();
  /// Returns the defect, if any.
  std::string readHeaderLine(std::string_view line);

  std::size_t maxBodyBytes_;
  std::string buffer_;
  std::size_t consumed_ = 0;
  State state_ = State::betweenFrames;
  std::optional<std::size_t> length_;
};

std::string framed(std::string_view body);

}  // namespace includelens::protocol

#include "protocol/framing.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>

namespace includelens::protocol {
namespace {

constexpr std::string_view lengthField = "content-length:";
constexpr std::size_t maxHeaderLineBytes = 1024;
constexpr auto nowhere = std::string_view::npos;

std::size_t findLengthField(std::string_view text) {
  const auto same = [](unsigned char typed, char lower) { return std::tolower(typed) == lower; };
  const auto found = std::ranges::search(text, lengthField, same);
  return found.empty() ? nowhere : static_cast<std::size_t>(found.begin() - text.begin());
}

std::optional<std::size_t> parseLength(std::string_view value) {
  constexpr std::string_view blanks = " \t\r";
  value.remove_prefix(std::min(value.find_first_not_of(blanks), value.size()));
  value = value.substr(0, value.find_last_not_of(blanks) + 1);
  std::size_t length = 0;
  const auto [end, error] = std::from_chars(value.data(), value.data() + value.size(), length);
  if (error != std::errc() || end != value.data() + value.size()) return std::nullopt;
  return length;
}

bool isHeaderField(std::string_view line) {
  const std::size_t colon = line.find(':');
  const auto isNamePart = [](unsigned char c) { return std::isalnum(c) != 0 || c == '-' || c == '_'; };
  return colon != nowhere && colon > 0 && std::ranges::all_of(line.substr(0, colon), isNamePart);
}

}  // namespace

void FrameReader::feed(std::string_view bytes) {
  constexpr std::size_t keptCapacity = 1 << 20;
  buffer_.erase(0, consumed_);
  consumed_ = 0;
  if (buffer_.empty() && buffer_.capacity() > keptCapacity) buffer_.shrink_to_fit();
  buffer_ += bytes;
}

std::optional<Frame> FrameReader::next() {
  if (state_ == State::lost && !findNextHeader()) return std::nullopt;
  while (state_ != State::inBody) {
    const std::size_t end = unread().substr(0, maxHeaderLineBytes).find('\n');
    if (end == nowhere && unread().size() < maxHeaderLineBytes) return std::nullopt;
    std::string defect =
        end == nowhere ? "a header line is too long" : readHeaderLine(unread().substr(0, end));
    if (!defect.empty()) {
      ++consumed_;  // The rest of this line may hold the next header.
      state_ = State::lost;
      length_.reset();
      return Frame{.defect = std::move(defect)};
    }
    consumed_ += end + 1;
  }
  if (unread().size() < *length_) return std::nullopt;
  Frame frame{.body = std::string(unread().substr(0, *length_))};
  consumed_ += *length_;
  state_ = State::betweenFrames;
  length_.reset();
  return frame;
}

std::string FrameReader::readHeaderLine(std::string_view line) {
  if (line.empty() || line == "\r") {
    if (state_ == State::betweenFrames) return {};
    state_ = State::inBody;
    return length_ ? "" : "a frame has no Content-Length header";
  }
  state_ = State::inHeader;
  const std::size_t field = findLengthField(line);
  if (field == nowhere && isHeaderField(line)) return {};
  if (field != 0) return "expected a Content-Length header";
  length_ = parseLength(line.substr(lengthField.size()));
  if (!length_) return "Content-Length is not a number of bytes";
  if (*length_ <= maxBodyBytes_) return {};
  return "a message of " + std::to_string(*length_) + " bytes is past the limit of " +
         std::to_string(maxBodyBytes_);
}

/// A JSON string holds no raw line end, so a header quoted in a dropped body is never taken for a real one.
bool FrameReader::findNextHeader() {
  for (std::size_t field = 0; (field = findLengthField(unread())) != nowhere; ++consumed_) {
    consumed_ += field;
    const std::string_view line = unread().substr(0, maxHeaderLineBytes);
    const std::size_t end = line.find('\n');
    if (end == nowhere && line.size() < maxHeaderLineBytes) return false;
    if (end != nowhere && parseLength(line.substr(0, end).substr(lengthField.size()))) {
      state_ = State::betweenFrames;
      return true;
    }
  }
  consumed_ = buffer_.size() - std::min(unread().size(), lengthField.size() - 1);
  return false;
}

std::string framed(std::string_view body) {
  std::string frame = "Content-Length: " + std::to_string(body.size()) + "\r\n\r\n";
  frame += body;
  return frame;
}

}  // namespace includelens::protocol

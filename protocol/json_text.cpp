#include "protocol/json_text.hpp"

#include <charconv>

#include <nlohmann/json.hpp>

#include "protocol/rpc_error.hpp"
#include "protocol/text_position.hpp"

namespace includelens::protocol {
namespace {

/// Copying a value recurses, and each value takes many times the bytes that spell it.
void checkLimits(std::string_view text) {
  const auto refuse = [](std::size_t limit, const char* what) {
    throw RpcError(ErrorCode::parseError, "the message is past the limit of " + std::to_string(limit) + what);
  };
  std::size_t depth = 0;
  std::size_t values = 0;
  bool inString = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '"') {
      inString = !inString;
    } else if (inString) {
      if (c == '\\') ++at;
    } else if (c == '[' || c == '{' || c == ',') {
      if (c != ',' && ++depth > maxJsonDepth) refuse(maxJsonDepth, " levels of nesting");
      if (++values > maxJsonValues) refuse(maxJsonValues, " values");
    } else if ((c == ']' || c == '}') && depth > 0) {
      --depth;
    }
  }
}

constexpr std::size_t escapeBytes = 6;  // As in \ud83d.
enum class Surrogate { none, high, low };

Surrogate surrogateAt(std::string_view text) {
  unsigned unit = 0;
  if (text.size() < escapeBytes || !text.starts_with("\\u")) return Surrogate::none;
  std::from_chars(&text[2], text.data() + escapeBytes, unit, 16);
  if (unit < 0xD800 || unit > 0xDFFF) return Surrogate::none;
  return unit < 0xDC00 ? Surrogate::high : Surrogate::low;
}

std::string withValidUnicode(std::string_view text) {
  std::string valid;
  while (!text.empty()) {
    std::size_t length = utf8Length(text);
    bool good = length > 1 || static_cast<unsigned char>(text[0]) < 0x80;
    if (text.starts_with("\\\\")) {
      length = 2;
    } else if (const Surrogate first = surrogateAt(text); first != Surrogate::none) {
      good = first == Surrogate::high && surrogateAt(text.substr(escapeBytes)) == Surrogate::low;
      length = good ? 2 * escapeBytes : escapeBytes;
    }
    valid += good ? text.substr(0, length) : "?";
    text.remove_prefix(length);
  }
  return valid;
}

}  // namespace

nlohmann::json parseMessage(std::string_view text) {
  checkLimits(text);
  nlohmann::json message = nlohmann::json::parse(text, nullptr, /*allow_exceptions=*/false);
  if (!message.is_discarded()) return message;
  try {
    const std::string repaired = withValidUnicode(text);
    return nlohmann::json::parse(std::string_view(repaired));
  } catch (const nlohmann::json::exception& error) {
    throw RpcError(ErrorCode::parseError, plainReason(error));
  }
}

std::string toText(const nlohmann::json& value) {
  return value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string plainReason(const std::exception& jsonError) {
  constexpr std::size_t maxBytes = 300;
  std::string_view reason = jsonError.what();
  if (reason.starts_with("[json.")) reason.remove_prefix(reason.find("] ") + 2);
  return std::string(reason.substr(0, maxBytes));
}

}  // namespace includelens::protocol

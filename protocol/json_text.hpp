// JSON as it crosses the wire.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include <nlohmann/json_fwd.hpp>

namespace includelens::protocol {

inline constexpr std::size_t maxJsonDepth = 256;
inline constexpr std::size_t maxJsonValues = 2'000'000;

/// Throws RpcError if `text` is not JSON or is past a limit. A stray byte or a lone surrogate, which editors
/// pass on from their buffers, becomes `?`: refusing the message would lose track of the document.
nlohmann::json parseMessage(std::string_view text);

/// Replaces invalid UTF-8, since file names need not be valid.
std::string toText(const nlohmann::json& value);

/// The library's message without its `[json.exception…]` tag, cut to a readable length.
std::string plainReason(const std::exception& jsonError);

}  // namespace includelens::protocol

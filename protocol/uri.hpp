// `file:` URIs. Editors escape them differently, so compare paths and never URIs.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace includelens::protocol {

/// Returns nothing unless the URI names a file on this machine or, on Windows, on a share.
std::optional<std::string> pathOfUri(std::string_view uri);
/// Escapes all but unreserved characters and slashes, so the result is also safe in a Markdown link.
std::string uriOfPath(std::string_view absolutePath);

}  // namespace includelens::protocol

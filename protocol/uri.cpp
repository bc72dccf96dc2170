#include "protocol/uri.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>

#include "protocol/transport/transport.hpp"

namespace includelens::protocol {
namespace {

bool removePrefixInAnyCase(std::string_view& text, std::string_view lowerPrefix) {
  const auto same = [](unsigned char typed, char lower) { return std::tolower(typed) == lower; };
  if (!std::ranges::equal(text.substr(0, lowerPrefix.size()), lowerPrefix, same)) return false;
  text.remove_prefix(lowerPrefix.size());
  return true;
}

bool startsWithDrive(std::string_view path) { return pathsHaveDrives && path.size() > 1 && path[1] == ':'; }

/// A `%` without two hex digits stands for itself.
std::string percentDecoded(std::string_view text) {
  std::string decoded;
  for (std::size_t at = 0; at < text.size(); ++at) {
    unsigned char byte = 0;
    const char* digits = text.data() + at + 1;
    const bool escaped = text[at] == '%' && at + 2 < text.size() &&
                         std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    decoded += escaped ? static_cast<char>(byte) : text[at];
    if (escaped) at += 2;
  }
  return decoded;
}

}  // namespace

std::optional<std::string> pathOfUri(std::string_view uri) {
  if (!removePrefixInAnyCase(uri, "file:")) return std::nullopt;
  const bool hasHost =
      removePrefixInAnyCase(uri, "//") && !removePrefixInAnyCase(uri, "localhost") && !uri.starts_with('/');
  if (hasHost ? !pathsHaveDrives : !uri.starts_with('/')) return std::nullopt;
  std::string path = (hasHost ? "//" : "") + percentDecoded(uri);
  if (pathsHaveDrives) {
    std::ranges::replace(path, '\\', '/');
    // VS Code writes the drive in lower case, and Neovim as it was typed.
    if (startsWithDrive(std::string_view(path).substr(1)))
      path.replace(0, 2, 1, static_cast<char>(path[1] & ~0x20));
  }
  if (path.find('\0') != std::string::npos) return std::nullopt;
  return path;
}

std::string uriOfPath(std::string_view absolutePath) {
  constexpr std::string_view hex = "0123456789ABCDEF";
  constexpr std::string_view plainMarks = "/-._~";
  std::string uri = "file://";
  if (startsWithDrive(absolutePath)) {
    uri.append("/").append(absolutePath.substr(0, 2));
    absolutePath.remove_prefix(2);
  } else if (pathsHaveDrives && absolutePath.starts_with("//")) {
    absolutePath.remove_prefix(2);
  }
  for (const char character : absolutePath) {
    const auto byte = static_cast<unsigned char>(character);
    if ((byte < 0x80 && std::isalnum(byte) != 0) || plainMarks.find(character) != std::string_view::npos) {
      uri += character;
    } else {
      uri += {'%', hex[byte >> 4], hex[byte & 15]};
    }
  }
  return uri;
}

}  // namespace includelens::protocol

// The comments by which a file instructs include-what-you-use and clangd. Those on one include are in Layout.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace includelens {

struct IwyuPragmas {
  bool alwaysKeep = false;
  bool isPrivate = false;
  std::string publicHeader;  ///< A private header names this one to include instead, with its delimiters.
  std::vector<std::string> noInclude;  ///< These have no delimiters.
  std::vector<std::string> noForwardDeclare;
};

inline constexpr std::string_view iwyuMarker = "IWYU pragma:";

/// Returns what follows the marker, if that begins a comment on this line.
std::string_view pragmaIn(std::string_view line);
IwyuPragmas iwyuPragmasOf(std::string_view text);

}  // namespace includelens

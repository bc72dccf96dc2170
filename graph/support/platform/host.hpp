// What the system that we are built for is like, as far as code outside this folder has to know.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace includelens::platform {

#ifdef _WIN32
/// A path starts with a drive or a share, and a backslash is a separator.
inline constexpr bool hasDrives = true;
/// Any user may make symbolic links.
inline constexpr bool hasSymbolicLinks = false;
inline constexpr std::string_view pathListSeparator = ";";
inline constexpr std::string_view programSuffix = ".exe";
/// No program can be started in a folder with a longer path.
inline constexpr std::size_t maxWorkingFolderLength = 258;
#else
inline constexpr bool hasDrives = false;
inline constexpr bool hasSymbolicLinks = true;
inline constexpr std::string_view pathListSeparator = ":";
inline constexpr std::string_view programSuffix;
inline constexpr std::size_t maxWorkingFolderLength = SIZE_MAX;
#endif

}  // namespace includelens::platform

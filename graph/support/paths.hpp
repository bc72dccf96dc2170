// Paths as text. Nothing here touches the disk.
//
// Our paths have forward slashes on every system, and on Windows start with `C:/` or `//host/share`.
// `joinPath` and `normalPath` take the other spellings that Windows allows, and return ours.
#pragma once

#include <compare>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "graph/support/platform/host.hpp"

namespace includelens {

inline constexpr std::string_view pathSeparators = platform::hasDrives ? "/\\" : "/";

/// Whether the path starts with a drive or a share, which it may have from a Windows machine.
bool isWindowsPath(std::string_view path);
inline bool isAbsolutePath(std::string_view path) {
  return path.starts_with('/') || (platform::hasDrives && (path.starts_with('\\') || isWindowsPath(path)));
}
/// Whether the path is absolute on Windows, and this is another system.
inline bool isForeignPath(std::string_view path) { return !platform::hasDrives && isWindowsPath(path); }
/// The `/`, drive or share that the path starts with; empty if it is relative.
std::string_view rootOf(std::string_view path);
/// Whether `folderOf` can go no higher: the path is a root, or is empty.
inline bool isTopOfPath(std::string_view path) { return path.size() == rootOf(path).size(); }
/// Respells a path of this system's with our separators and drive letter, and changes nothing else.
std::string inOwnSpelling(std::string_view path);
/// `path` if it is absolute, else `folder/path`.
std::string joinPath(std::string_view folder, std::string_view path);
/// Folds `.`, `..` and repeated slashes. Wrong across links: use `platform::realPath` for paths that exist.
std::string normalPath(std::string_view path);
/// Everything before the last slash, but at least the root: `/` for `/a`, and nothing for `a`.
std::string_view folderOf(std::string_view path);
std::string_view baseNameOf(std::string_view path);
/// The extension with its dot, or an empty string.
std::string_view extensionOf(std::string_view path);
/// The base name without its extension.
std::string_view stemOf(std::string_view path);
/// Whether `path` is `folder` or lies beneath it.
bool isWithin(std::string_view folder, std::string_view path);
bool isWithinAny(std::span<const std::string> folders, std::string_view path);
/// The path from `root` when it lies beneath it, else unchanged.
std::string_view displayPath(std::string_view root, std::string_view path);
/// Whether `suffix` is the whole of `path` or its last components.
bool hasPathSuffix(std::string_view path, std::string_view suffix);
/// The relative path from `folder` to `path`, with `..` where it has to climb. A path on another drive
/// stays absolute.
std::string pathBetween(std::string_view folder, std::string_view path);
/// The folder from which the relative `name` leads to `path`; empty if `path` does not end in `name`.
std::string_view startOfName(std::string_view path, std::string_view name);

using FolderFilter = std::function<bool(std::string_view folder)>;
inline bool everyFolder(std::string_view /*folder*/) { return true; }

/// `*` and `?` stay within one folder, and `**` does not.
bool matchesGlob(std::string_view glob, std::string_view path);

/// How close a unit's source is to a file, judged by their paths alone. Greater is closer.
struct PathSimilarity {
  bool sameFile = false;
  bool sameStem = false;  ///< True for `a.cpp` and `a.h`.
  std::size_t sharedFolderLength = 0;

  auto operator<=>(const PathSimilarity&) const = default;
};

PathSimilarity pathSimilarity(std::string_view source, std::string_view file);

/// The length of the longest folder, with its slash, that holds both paths.
std::size_t sharedFolderLength(std::string_view left, std::string_view right);

}  // namespace includelens

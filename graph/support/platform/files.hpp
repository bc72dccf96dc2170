// Reads the disk without ever blocking: FIFOs, devices and oversized files are refused.
// Paths are plain UTF-8 strings, since std::filesystem is slow both to compile and to run.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace includelens::platform {

enum class FileKind : std::uint8_t { missing, regular, folder, link, other };

/// A stamp changes whenever the file is written or replaced.
struct FileStamp {
  std::uint64_t device = 0;
  std::uint64_t inode = 0;
  std::uint64_t size = 0;
  std::int64_t modifiedNs = 0;
  std::int64_t changedNs = 0;

  bool operator==(const FileStamp&) const = default;
};

struct FileStatus {
  FileKind kind = FileKind::missing;
  FileStamp stamp;
};

struct FolderItem {
  std::string name;
  FileKind kind = FileKind::missing;  ///< Links are not followed.

  auto operator<=>(const FolderItem&) const = default;
};

/// Follows links.
FileStatus statusOf(const std::string& path);
/// Does not follow a link in the last component.
FileKind ownKindOf(const std::string& path);

/// Reads a regular file, reusing the capacity of `bytes`. Throws InputError with the cause but no path.
FileStamp readFileInto(const std::string& path, std::uint64_t maxBytes, std::string& bytes);

/// Returns the items sorted by name, or nothing if the folder cannot be listed.
std::optional<std::vector<FolderItem>> listFolder(const std::string& path);
/// Whether the volume that holds the folder takes names that differ only in case for the same.
bool ignoresCase(const std::string& folder);
/// The absolute path, with links resolved and names in their stored case, as far as the path exists.
std::string realPath(const std::string& path);
/// The target as it is written, or an empty string if the path is no link.
std::string targetOfLink(const std::string& path);

}  // namespace includelens::platform

#include "graph/support/platform/files.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "graph/support/input_error.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/platform/readable.hpp"
#include "graph/support/platform/windows/win32.hpp"

namespace includelens::platform {
namespace {

/// Such names as `CON` and `NUL` are devices in any folder.
bool namesDevice(const std::string& path) { return systemPath(path).starts_with(LR"(\\.\)"); }

/// Other reparse points, such as the files of OneDrive, stand for themselves.
FileKind kindOfAttributes(DWORD attributes, DWORD reparseTag) {
  if ((attributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 && IsReparseTagNameSurrogate(reparseTag))
    return FileKind::link;
  return (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? FileKind::folder : FileKind::regular;
}

std::int64_t nanosecondsSince1970(LARGE_INTEGER time) {
  constexpr std::int64_t ticksFrom1601To1970 = 116'444'736'000'000'000;
  return time.QuadPart == 0 ? 0 : (time.QuadPart - ticksFrom1601To1970) * 100;
}

std::uint64_t joined(DWORD high, DWORD low) { return std::uint64_t{high} << 32 | low; }

/// On ReFS only the id of 128 bits is unique. FAT and some shares have no such id.
std::uint64_t numberOfFile(const OwnedHandle& file, const BY_HANDLE_FILE_INFORMATION& identity) {
  FILE_ID_INFO id{};
  if (GetFileInformationByHandleEx(file.get(), FileIdInfo, &id, sizeof id) == 0)
    return joined(identity.nFileIndexHigh, identity.nFileIndexLow);
  const auto [low, high] = std::bit_cast<std::array<std::uint64_t, 2>>(id.FileId);
  constexpr std::uint64_t mixer = 0x9E3779B97F4A7C15U;
  return low + high * mixer;
}

FileStatus statusOfOpen(const OwnedHandle& file) {
  BY_HANDLE_FILE_INFORMATION identity{};
  FILE_BASIC_INFO times{};
  if (GetFileInformationByHandle(file.get(), &identity) == 0) return {FileKind::other};
  GetFileInformationByHandleEx(file.get(), FileBasicInfo, &times, sizeof times);
  return {kindOfAttributes(identity.dwFileAttributes, 0),
          {identity.dwVolumeSerialNumber, numberOfFile(file, identity),
           joined(identity.nFileSizeHigh, identity.nFileSizeLow), nanosecondsSince1970(times.LastWriteTime),
           nanosecondsSince1970(times.ChangeTime)}};
}

[[noreturn]] void throwReadFailure() { throw InputError("cannot be read: " + lastSystemError().message()); }

}  // namespace

FileStatus statusOf(const std::string& path) {
  if (namesDevice(path)) return {FileKind::other};
  const OwnedHandle file = openShared(path, FILE_READ_ATTRIBUTES);
  return file ? statusOfOpen(file) : FileStatus{};
}

FileKind ownKindOf(const std::string& path) {
  if (namesDevice(path)) return FileKind::other;
  FILE_ATTRIBUTE_TAG_INFO info{GetFileAttributesW(systemPath(path).c_str()), 0};
  if (info.FileAttributes == INVALID_FILE_ATTRIBUTES) return FileKind::missing;
  if ((info.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0) {
    const OwnedHandle entry = openShared(path, FILE_READ_ATTRIBUTES, FILE_FLAG_OPEN_REPARSE_POINT);
    GetFileInformationByHandleEx(entry.get(), FileAttributeTagInfo, &info, sizeof info);
  }
  return kindOfAttributes(info.FileAttributes, info.ReparseTag);
}

FileStamp readFileInto(const std::string& path, std::uint64_t maxBytes, std::string& bytes) {
  if (namesDevice(path)) throw InputError("is not a regular file");
  const OwnedHandle file = openShared(path, GENERIC_READ, FILE_FLAG_SEQUENTIAL_SCAN);
  if (!file) throwReadFailure();
  const FileStatus status = statusOfOpen(file);
  requireReadable(status, maxBytes);

  bytes.resize(status.stamp.size);
  std::size_t filled = 0;
  for (DWORD count = 1; count != 0 && filled < bytes.size(); filled += count) {
    const auto wanted = static_cast<DWORD>(std::min<std::size_t>(bytes.size() - filled, 1 << 30));
    if (ReadFile(file.get(), bytes.data() + filled, wanted, &count, nullptr) == 0) throwReadFailure();
  }
  bytes.resize(filled);
  return status.stamp;
}

std::optional<std::vector<FolderItem>> listFolder(const std::string& path) {
  std::wstring pattern = systemPath(path);
  if (pattern.empty()) return std::nullopt;
  pattern += pattern.ends_with(L'\\') ? L"*" : L"\\*";
  WIN32_FIND_DATAW item{};
  HANDLE search = FindFirstFileExW(pattern.c_str(), FindExInfoBasic, &item, FindExSearchNameMatch, nullptr,
                                   FIND_FIRST_EX_LARGE_FETCH);
  if (search == INVALID_HANDLE_VALUE) return std::nullopt;
  const std::unique_ptr<void, decltype(&FindClose)> closer(search, FindClose);
  std::vector<FolderItem> items;
  do {
    std::string name = toUtf8(item.cFileName);
    if (name != "." && name != "..")
      items.push_back({std::move(name), kindOfAttributes(item.dwFileAttributes, item.dwReserved0)});
  } while (FindNextFileW(search, &item) != 0);
  std::ranges::sort(items, {}, &FolderItem::name);
  return items;
}

bool ignoresCase(const std::string& /*folder*/) { return true; }

std::string realPath(const std::string& path) {
  if (namesDevice(path)) return path;
  std::string absolute = fromSystemPath(systemPath(path.empty() ? "." : path));
  for (std::string_view existing = absolute;; existing = folderOf(existing)) {
    if (const OwnedHandle file = openShared(std::string(existing), 0)) {
      const std::string real = fromSystemPath(textFrom(
          [&](wchar_t* text, DWORD size) { return GetFinalPathNameByHandleW(file.get(), text, size, 0); }));
      // Some virtual drives have no final path.
      if (real.empty()) return absolute;
      return existing == absolute ? real : joinPath(real, displayPath(existing, absolute));
    }
    if (isTopOfPath(existing)) return absolute;
  }
}

std::string targetOfLink(const std::string& path) {
  return ownKindOf(path) == FileKind::link ? realPath(path) : "";
}

}  // namespace includelens::platform

#include "graph/support/platform/files.hpp"

#include <algorithm>
#include <cerrno>
#include <climits>
#include <cstdlib>
#include <memory>
#include <system_error>

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "graph/support/input_error.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/platform/posix/letter_case.hpp"
#include "graph/support/platform/readable.hpp"

namespace includelens::platform {
namespace {

FileKind kindOfMode(mode_t mode) {
  if (S_ISREG(mode)) return FileKind::regular;
  if (S_ISDIR(mode)) return FileKind::folder;
  return S_ISLNK(mode) ? FileKind::link : FileKind::other;
}

FileStamp stampOf(const struct stat& info) {
  const auto nanoseconds = [](timespec time) { return time.tv_sec * 1'000'000'000LL + time.tv_nsec; };
#ifdef __APPLE__
  const timespec modified = info.st_mtimespec, changed = info.st_ctimespec;
#else
  const timespec modified = info.st_mtim, changed = info.st_ctim;
#endif
  return {static_cast<std::uint64_t>(info.st_dev), info.st_ino, static_cast<std::uint64_t>(info.st_size),
          nanoseconds(modified), nanoseconds(changed)};
}

[[noreturn]] void throwReadFailure() {
  throw InputError("cannot be read: " + std::generic_category().message(errno));
}

}  // namespace

FileStatus statusOf(const std::string& path) {
  struct stat info{};
  if (stat(path.c_str(), &info) != 0) return {};
  return {kindOfMode(info.st_mode), stampOf(info)};
}

FileKind ownKindOf(const std::string& path) {
  struct stat info{};
  return lstat(path.c_str(), &info) == 0 ? kindOfMode(info.st_mode) : FileKind::missing;
}

FileStamp readFileInto(const std::string& path, std::uint64_t maxBytes, std::string& bytes) {
  // Merely opening a device can have effects, so look first.
  struct stat info{};
  if (stat(path.c_str(), &info) != 0) throwReadFailure();
  requireReadable({kindOfMode(info.st_mode), stampOf(info)}, maxBytes);
  const int descriptor = open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC | O_NOCTTY);
  if (descriptor < 0) throwReadFailure();
  const std::unique_ptr<const int, void (*)(const int*)> closer(&descriptor,
                                                                [](const int* fd) { close(*fd); });

  bytes.resize(static_cast<std::size_t>(info.st_size));
  std::size_t filled = 0;
  while (filled < bytes.size()) {
    const ssize_t count = read(descriptor, bytes.data() + filled, bytes.size() - filled);
    if (count == 0) break;
    if (count < 0 && errno != EINTR) throwReadFailure();
    if (count > 0) filled += static_cast<std::size_t>(count);
  }
  bytes.resize(filled);
  return stampOf(info);
}

std::optional<std::vector<FolderItem>> listFolder(const std::string& path) {
  const std::unique_ptr<DIR, int (*)(DIR*)> folder(opendir(path.c_str()), closedir);
  if (!folder) return std::nullopt;
  std::vector<FolderItem> items;
  while (const dirent* item = readdir(folder.get())) {
    const std::string_view name = item->d_name;
    if (name == "." || name == "..") continue;
    const FileKind kind =
        item->d_type == DT_UNKNOWN ? ownKindOf(joinPath(path, name)) : kindOfMode(DTTOIF(item->d_type));
    items.push_back({std::string(name), kind});
  }
  std::ranges::sort(items, {}, &FolderItem::name);
  return items;
}

std::string realPath(const std::string& path) {
  char resolved[PATH_MAX];
  std::string_view existing = path;
  while (realpath(existing.empty() ? "." : std::string(existing).c_str(), resolved) == nullptr) {
    if (existing.empty() || existing == "/") return normalPath(path);
    existing = folderOf(existing);
  }
  std::string real = inStoredCase(resolved);
  if (existing.size() == path.size()) return real;
  return normalPath(real + '/' + path.substr(existing.size()));
}

std::string targetOfLink(const std::string& path) {
  char target[PATH_MAX];
  const ssize_t size = readlink(path.c_str(), target, sizeof target);
  return {target, static_cast<std::size_t>(std::max<ssize_t>(size, 0))};
}

}  // namespace includelens::platform

#include "graph/support/platform/writing.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace includelens::platform {
namespace {

std::error_code outcomeOf(int result) { return result == 0 ? std::error_code() : lastLibraryError(); }

std::FILE* openToWrite(const std::string& path, int flags) {
  const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | flags, 0666);
  return descriptor < 0 ? nullptr : fdopen(descriptor, "w");
}

}  // namespace

std::error_code makePrivateFolder(const std::string& path) { return outcomeOf(mkdir(path.c_str(), 0700)); }

std::error_code makeLink(const std::string& path, const std::string& target) {
  return outcomeOf(symlink(target.c_str(), path.c_str()));
}

void removeEntry(const std::string& path) { std::remove(path.c_str()); }

std::FILE* openToOverwrite(const std::string& path) { return openToWrite(path, O_TRUNC); }
std::FILE* openNewFile(const std::string& path) { return openToWrite(path, O_EXCL); }

std::error_code writeProtectionOf(const std::string& path) { return outcomeOf(access(path.c_str(), W_OK)); }

void copyPermissions(const std::string& from, std::FILE* to) {
  struct stat earlier{};
  if (stat(from.c_str(), &earlier) == 0) fchmod(fileno(to), earlier.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
}

std::error_code syncToDisk(std::FILE* stream) { return outcomeOf(fsync(fileno(stream))); }

std::error_code replaceFile(const std::string& from, const std::string& to) {
  return outcomeOf(std::rename(from.c_str(), to.c_str()));
}

void markModified(const std::string& path) { utimensat(AT_FDCWD, path.c_str(), nullptr, 0); }

// The file gets its name only once it is locked, so that it never looks abandoned.
std::shared_ptr<void> holdNewFile(const std::string& path) {
  const std::string draft = path + ".new";
  std::FILE* file = openNewFile(draft);
  if (file == nullptr) return nullptr;
  std::shared_ptr<void> held(file, [](std::FILE* stream) { std::fclose(stream); });
  if (flock(fileno(file), LOCK_EX | LOCK_NB) == 0 && !replaceFile(draft, path)) return held;
  removeEntry(draft);
  return nullptr;
}

bool isAbandoned(const std::string& path) {
  if (!belongsToThisUser(path)) return false;
  const int descriptor = open(path.c_str(), O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
  if (descriptor < 0) return false;
  const bool isFree = flock(descriptor, LOCK_EX | LOCK_NB) == 0;
  close(descriptor);
  return isFree;
}

bool belongsToThisUser(const std::string& path) {
  struct stat info{};
  return lstat(path.c_str(), &info) == 0 && info.st_uid == geteuid();
}

}  // namespace includelens::platform

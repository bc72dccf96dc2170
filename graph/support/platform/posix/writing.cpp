#include "graph/support/platform/writing.hpp"

#include <fcntl.h>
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

}  // namespace includelens::platform

#include "graph/support/platform/writing.hpp"

#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>

#include "graph/support/platform/windows/win32.hpp"

namespace includelens::platform {
namespace {

std::error_code outcomeOf(BOOL succeeded) { return succeeded != 0 ? std::error_code() : lastSystemError(); }

std::FILE* openToWrite(const std::string& path, int flags) {
  const int descriptor =
      _wopen(systemPath(path).c_str(), _O_WRONLY | _O_CREAT | _O_BINARY | _O_NOINHERIT | flags,
             _S_IREAD | _S_IWRITE);
  return descriptor < 0 ? nullptr : _fdopen(descriptor, "wb");
}

}  // namespace

// It is made within the user's profile, whose permissions it inherits.
std::error_code makePrivateFolder(const std::string& path) {
  if (CreateDirectoryW(systemPath(path).c_str(), nullptr) != 0) return {};
  return GetLastError() == ERROR_ALREADY_EXISTS ? make_error_code(std::errc::file_exists) : lastSystemError();
}

std::error_code makeLink(const std::string& path, const std::string& target) {
  return outcomeOf(CopyFileW(systemPath(target).c_str(), systemPath(path).c_str(), TRUE));
}

void removeEntry(const std::string& path) {
  const std::wstring entry = systemPath(path);
  if (DeleteFileW(entry.c_str()) != 0 || RemoveDirectoryW(entry.c_str()) != 0) return;
  // A copy of a read-only file is read-only too.
  if (SetFileAttributesW(entry.c_str(), FILE_ATTRIBUTE_NORMAL) != 0) DeleteFileW(entry.c_str());
}

std::FILE* openToOverwrite(const std::string& path) { return openToWrite(path, _O_TRUNC); }
std::FILE* openNewFile(const std::string& path) { return openToWrite(path, _O_EXCL); }

std::error_code writeProtectionOf(const std::string& path) {
  const OwnedHandle file = openShared(path, GENERIC_WRITE);
  return file ? std::error_code() : lastSystemError();
}

// A new file inherits the permissions of its folder, as the earlier one did.
void copyPermissions(const std::string& /*from*/, std::FILE* /*to*/) {}

std::error_code syncToDisk(std::FILE* stream) {
  return _commit(_fileno(stream)) == 0 ? std::error_code() : lastLibraryError();
}

// Windows refuses while any program has either file open, as a virus scanner or an indexer has for a moment.
std::error_code replaceFile(const std::string& from, const std::string& to) {
  constexpr DWORD longestPauseMs = 2048;
  for (DWORD pauseMs = 1;; pauseMs *= 2) {
    if (MoveFileExW(systemPath(from).c_str(), systemPath(to).c_str(), MOVEFILE_REPLACE_EXISTING) != 0)
      return {};
    const DWORD error = GetLastError();
    const bool mayBeInUse = error == ERROR_SHARING_VIOLATION || error == ERROR_ACCESS_DENIED;
    if (!mayBeInUse || pauseMs > longestPauseMs) return lastSystemError();
    Sleep(pauseMs);
  }
}

void markModified(const std::string& path) {
  FILETIME now{};
  GetSystemTimeAsFileTime(&now);
  if (const OwnedHandle file = openShared(path, FILE_WRITE_ATTRIBUTES))
    SetFileTime(file.get(), nullptr, nullptr, &now);
}

// While it is open, nobody else can open it to write.
std::shared_ptr<void> holdNewFile(const std::string& path) {
  return owned(CreateFileW(systemPath(path).c_str(), GENERIC_WRITE, FILE_SHARE_DELETE, nullptr, CREATE_NEW,
                           FILE_ATTRIBUTE_NORMAL, nullptr));
}

bool isAbandoned(const std::string& path) { return openShared(path, GENERIC_WRITE) != nullptr; }

// Each user has a temporary folder of their own, and the permissions keep others out of it.
bool belongsToThisUser(const std::string& path) { return !writeProtectionOf(path); }

}  // namespace includelens::platform

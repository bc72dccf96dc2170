// What every use of Win32 needs.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <system_error>

#include <windows.h>

namespace includelens::platform {

struct HandleCloser {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using OwnedHandle = std::unique_ptr<void, HandleCloser>;

/// The result is null if the call that made the handle failed, whichever way it says so.
inline OwnedHandle owned(HANDLE handle) {
  return OwnedHandle(handle == INVALID_HANDLE_VALUE ? nullptr : handle);
}

inline std::error_code lastSystemError() {
  return {static_cast<int>(GetLastError()), std::system_category()};
}

std::wstring toWide(std::string_view text);
std::string toUtf8(std::wstring_view text);

/// Calls one of the functions that fill a buffer, or else return the size that it would need.
template <class Fill>
std::wstring textFrom(Fill fill) {
  std::wstring text(MAX_PATH, L'\0');
  DWORD size = 0;
  while ((size = fill(text.data(), static_cast<DWORD>(text.size()))) >= text.size()) text.resize(size + 1);
  text.resize(size);
  return text;
}

/// The absolute form that has no limit on its length.
std::wstring systemPath(const std::string& path);
/// Our own form of a path that the system gave.
std::string fromSystemPath(std::wstring_view path);

/// Opens a file or folder without getting in the way of any other program.
OwnedHandle openShared(const std::string& path, DWORD access, DWORD flags = 0);

}  // namespace includelens::platform

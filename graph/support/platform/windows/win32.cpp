#include "graph/support/platform/windows/win32.hpp"

#include "graph/support/paths.hpp"

namespace includelens::platform {

std::wstring toWide(std::string_view text) {
  std::wstring wide(text.size(), L'\0');
  wide.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), static_cast<int>(text.size()), wide.data(),
                                  static_cast<int>(wide.size())));
  return wide;
}

std::string toUtf8(std::wstring_view text) {
  std::string narrow(3 * text.size(), '\0');
  narrow.resize(WideCharToMultiByte(CP_UTF8, 0, text.data(), static_cast<int>(text.size()), narrow.data(),
                                    static_cast<int>(narrow.size()), nullptr, nullptr));
  return narrow;
}

std::wstring systemPath(const std::string& path) {
  const std::wstring wide = toWide(path);
  std::wstring full = textFrom(
      [&](wchar_t* text, DWORD size) { return GetFullPathNameW(wide.c_str(), size, text, nullptr); });
  if (full.empty() || full.starts_with(LR"(\\.\)") || full.starts_with(LR"(\\?\)")) return full;
  return full.starts_with(LR"(\\)") ? LR"(\\?\UNC)" + full.substr(1) : LR"(\\?\)" + full;
}

std::string fromSystemPath(std::wstring_view path) {
  if (path.starts_with(LR"(\\?\UNC\)")) return normalPath("//" + toUtf8(path.substr(8)));
  if (path.starts_with(LR"(\\?\)")) path.remove_prefix(4);
  return path.empty() ? "" : normalPath(toUtf8(path));
}

OwnedHandle openShared(const std::string& path, DWORD access, DWORD flags) {
  return owned(CreateFileW(systemPath(path).c_str(), access,
                           FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr, OPEN_EXISTING,
                           FILE_FLAG_BACKUP_SEMANTICS | flags, nullptr));
}

}  // namespace includelens::platform

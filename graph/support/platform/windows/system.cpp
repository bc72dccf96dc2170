// This process's surroundings: its environment, cores, memory and neighbours.
#include <algorithm>
#include <thread>

#include <malloc.h>

#include "graph/support/paths.hpp"
#include "graph/support/platform/files.hpp"
#include "graph/support/platform/memory.hpp"
#include "graph/support/platform/process.hpp"
#include "graph/support/platform/windows/win32.hpp"

namespace includelens::platform {

std::optional<std::string> environmentVariable(const char* name) {
  const std::wstring wideName = toWide(name);
  if (GetEnvironmentVariableW(wideName.c_str(), nullptr, 0) == 0) return std::nullopt;
  return toUtf8(textFrom(
      [&](wchar_t* text, DWORD size) { return GetEnvironmentVariableW(wideName.c_str(), text, size); }));
}

std::vector<std::string> wholeEnvironment() {
  const std::unique_ptr<wchar_t, decltype(&FreeEnvironmentStringsW)> block(GetEnvironmentStringsW(),
                                                                           FreeEnvironmentStringsW);
  std::vector<std::string> assignments;
  for (std::wstring_view each = block.get(); !each.empty(); each = each.end() + 1)
    assignments.push_back(toUtf8(each));
  return assignments;
}

// A batch file would be run by a shell, which reads its arguments as commands.
bool isExecutable(const std::string& path) {
  return inLowerCase(extensionOf(path)) == ".exe" && statusOf(path).kind == FileKind::regular;
}

unsigned usableCores() { return std::max(1U, std::thread::hardware_concurrency()); }

void releaseFreedMemory() { _heapmin(); }

bool processExists(std::int64_t id) {
  if (id <= 0 || id > MAXDWORD) return false;
  const OwnedHandle process = owned(OpenProcess(SYNCHRONIZE, FALSE, static_cast<DWORD>(id)));
  return process ? WaitForSingleObject(process.get(), 0) == WAIT_TIMEOUT
                 : GetLastError() == ERROR_ACCESS_DENIED;
}

}  // namespace includelens::platform

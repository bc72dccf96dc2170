#include "graph/support/platform/places.hpp"

#include <array>

#include "graph/support/paths.hpp"
#include "graph/support/platform/process.hpp"
#include "graph/support/platform/windows/win32.hpp"

namespace includelens::platform {
namespace {

std::string absolutePathIn(const char* variable) {
  const std::string path = environmentVariable(variable).value_or("");
  return isAbsolutePath(path) ? normalPath(path) : "";
}

std::string pathInRegistry(const wchar_t* key, const wchar_t* name) {
  std::array<wchar_t, 4 * MAX_PATH> text{};
  DWORD bytes = sizeof text;
  const LSTATUS status =
      RegGetValueW(HKEY_LOCAL_MACHINE, key, name, RRF_RT_REG_SZ, nullptr, text.data(), &bytes);
  return status == ERROR_SUCCESS ? fromSystemPath(text.data()) : "";
}

}  // namespace

// Git for Windows prefers HOME too.
std::string homeFolder() {
  const std::string home = absolutePathIn("HOME");
  return home.empty() ? absolutePathIn("USERPROFILE") : home;
}

std::string userCacheFolder() { return absolutePathIn("LOCALAPPDATA"); }

std::string temporaryFolder() {
  return fromSystemPath(textFrom([](wchar_t* text, DWORD size) { return GetTempPathW(size, text); }));
}

std::vector<std::string> systemProgramFolders() {
  std::vector<std::string> folders;
  for (const std::string& tree : systemTrees()) {
    for (const char* installed : {"LLVM/bin", "Git/cmd", "Graphviz/bin"})
      folders.push_back(joinPath(tree, installed));
  }
  return folders;
}

std::vector<std::string> systemTrees() {
  std::vector<std::string> trees;
  for (const wchar_t* name : {L"ProgramFilesDir", L"ProgramFilesDir (x86)"}) {
    std::string tree = pathInRegistry(LR"(SOFTWARE\Microsoft\Windows\CurrentVersion)", name);
    if (!tree.empty()) trees.push_back(std::move(tree));
  }
  return trees;
}

std::string windowsKitsFolder() {
  std::string named = absolutePathIn("WindowsSdkDir");
  if (!named.empty()) return named;
  return pathInRegistry(LR"(SOFTWARE\WOW6432Node\Microsoft\Windows Kits\Installed Roots)", L"KitsRoot10");
}

std::vector<std::string> essentialEnvironment() {
  // Without this, a program looks for the programs that it starts in its current folder, which is the
  // project's.
  std::vector<std::string> environment = {"NoDefaultCurrentDirectoryInExePath=1"};
  for (const char* name : {"SystemRoot", "SystemDrive", "ProgramData", "ProgramFiles", "ProgramFiles(x86)"}) {
    if (const auto value = environmentVariable(name)) environment.push_back(name + ('=' + *value));
  }
  return environment;
}

}  // namespace includelens::platform

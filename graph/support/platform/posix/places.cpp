#include "graph/support/platform/places.hpp"

#include "graph/support/paths.hpp"
#include "graph/support/platform/files.hpp"
#include "graph/support/platform/process.hpp"

namespace includelens::platform {
namespace {

std::string absolutePathIn(const char* variable) {
  std::string path = environmentVariable(variable).value_or("");
  return isAbsolutePath(path) ? path : "";
}

}  // namespace

std::string homeFolder() { return absolutePathIn("HOME"); }

std::string userCacheFolder() {
  // The XDG specification says to ignore a relative path.
  if (std::string named = absolutePathIn("XDG_CACHE_HOME"); !named.empty()) return named;
  return homeFolder().empty() ? "" : homeFolder() + "/.cache";
}

std::string temporaryFolder() {
  std::string named = absolutePathIn("TMPDIR");
  return statusOf(named).kind == FileKind::folder ? named : "/tmp";
}

std::vector<std::string> systemProgramFolders() { return {"/usr/local/bin", "/usr/bin", "/bin"}; }

// Packages put further compilers there, as in /usr/lib/llvm-19/bin.
std::vector<std::string> systemTrees() { return {"/usr/lib", "/usr/lib64", "/usr/libexec", "/opt/rh"}; }

std::string windowsKitsFolder() { return absolutePathIn("WindowsSdkDir"); }

std::vector<std::string> essentialEnvironment() { return {}; }

}  // namespace includelens::platform

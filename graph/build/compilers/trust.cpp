#include "graph/build/compilers/trust.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "graph/build/flags/compiler_name.hpp"
#include "graph/build/flags/flags.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/platform/files.hpp"
#include "graph/support/platform/places.hpp"
#include "graph/support/platform/process.hpp"
#include "graph/support/sorted.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

std::vector<std::string> absoluteFoldersIn(const char* variable) {
  std::vector<std::string> folders;
  const std::string list = platform::environmentVariable(variable).value_or("");
  for (std::string_view folder : fieldsOf(list, platform::pathListSeparator)) {
    if (platform::hasDrives && folder.size() > 2 && folder.starts_with('"'))
      folder = folder.substr(1, folder.size() - 2);
    if (isAbsolutePath(folder)) folders.push_back(inOwnSpelling(folder));
  }
  return folders;
}

std::vector<std::string> programFolders() {
  std::vector<std::string> folders = absoluteFoldersIn("PATH");
  append(folders, platform::systemProgramFolders());
  return folders;
}

bool namesFolderToo(std::string_view program) {
  return program.find_first_of(pathSeparators) != program.npos;
}

/// A command may leave out `.exe`.
std::string withProgramSuffix(std::string path) {
  if (!inLowerCase(path).ends_with(platform::programSuffix)) path += platform::programSuffix;
  return path;
}

/// On Unix, a program called `cl` is more likely a Lisp.
bool isNamedLikeCompiler(const std::string& path) {
  return hasCompilerName(path) || hasClangClName(path) ||
         (platform::hasDrives && inLowerCase(baseNameOf(path)) == "cl.exe");
}

/// The path with all but its last component resolved. A compiler must be run under the name that it was
/// given, since `clang++` is a link to `clang`.
std::string inRealFolder(const std::string& path) {
  return joinPath(platform::realPath(std::string(folderOf(path))), baseNameOf(path));
}

bool liesWithin(const std::string& folder, const std::string& path) {
  if (folder.empty()) return false;
  const std::string realFolder = platform::realPath(folder);
  return std::ranges::any_of(std::array{normalPath(path), inRealFolder(path), platform::realPath(path)},
                             [&](const std::string& form) {
                               return isWithin(realFolder, form) || isWithin(normalPath(folder), form);
                             });
}

bool liesInProject(const TrustPolicy& policy, const std::string& path) {
  return liesWithin(policy.root, path) ||
         std::ranges::any_of(policy.buildFolders,
                             [&](const std::string& folder) { return liesWithin(folder, path); });
}

bool isInSystemTree(const std::string& realPath) { return isWithinAny(platform::systemTrees(), realPath); }

bool isInTrustedFolder(const std::string& path) {
  const std::string folder = platform::realPath(std::string(folderOf(path)));
  return isInSystemTree(folder) || std::ranges::any_of(programFolders(), [&](const std::string& each) {
           return platform::realPath(each) == folder;
         });
}

bool isLinkToLauncher(const std::string& path) { return hasLauncherName(platform::realPath(path)); }

/// Every program of that name, in the order in which a shell would find them.
std::vector<std::string> programsNamed(std::string_view name) {
  std::vector<std::string> programs;
  for (const std::string& folder : programFolders()) {
    std::string path = withProgramSuffix(joinPath(folder, name));
    if (platform::isExecutable(path) && !isLinkToLauncher(path)) programs.push_back(std::move(path));
  }
  return programs;
}

bool userAllows(const TrustPolicy& policy, const std::string& path) {
  // As written, `/allowed/../anywhere/cc` would match `/allowed/**`.
  const bool plain = normalPath(path) == path;
  return std::ranges::any_of(policy.queryDrivers, [&](const std::string& written) {
    const std::string glob = withLongProgramName(inOwnSpelling(written));
    return matchesGlob(glob, inRealFolder(path)) || (plain && matchesGlob(glob, path));
  });
}

/// Why the compiler is not trusted, or an empty string if it is.
std::string_view objectionTo(const TrustPolicy& policy, const std::string& path,
                             const std::string& directory) {
  if (belongsToProject(policy, path, directory)) return "is inside the project or its build folder";
  if (!isNamedLikeCompiler(path) || !isNamedLikeCompiler(platform::realPath(path))) {
    return "is not named like a compiler";
  }
  return isInTrustedFolder(path) ? "" : "is neither in a system folder nor on PATH";
}

}  // namespace

LocatedProgram locateCompiler(const TrustPolicy& policy, const std::string& written,
                              const std::string& directory) {
  std::string path = withProgramSuffix(joinPath(directory, written));
  if (!namesFolderToo(written) || isLinkToLauncher(path)) {
    const std::vector<std::string> found = programsNamed(baseNameOf(written));
    path = found.empty() ? "" : found.front();
  }
  if (!platform::isExecutable(path)) {
    return {.refusal = fmt::format("the compiler {} was not found (install it, or put it on PATH)", written)};
  }
  const std::string_view objection = objectionTo(policy, path, directory);
  if (objection.empty() || userAllows(policy, path)) return {.path = inRealFolder(path)};
  return {.refusal = fmt::format("the compiler {0} was not run, because it {1} (if you trust it, pass "
                                 "--query-driver '{0}')",
                                 inRealFolder(path), objection)};
}

std::vector<std::string> placesOfProgram(const std::string& written, const std::string& directory) {
  std::vector<std::string> places;
  if (namesFolderToo(written)) {
    places.push_back(withProgramSuffix(joinPath(directory, written)));
    if (!isLinkToLauncher(places.front())) return places;
  }
  for (const std::string& folder : programFolders())
    places.push_back(withProgramSuffix(joinPath(folder, baseNameOf(written))));
  return places;
}

std::string newestVersionOfProgram(const std::string& name) {
  std::uint32_t newest = 0;
  for (const std::string& folder : programFolders()) {
    for (const platform::FolderItem& item :
         platform::listFolder(folder).value_or(std::vector<platform::FolderItem>())) {
      if (item.name.starts_with(name + '-'))
        newest =
            std::max(newest, parseUint32(std::string_view(item.name).substr(name.size() + 1)).value_or(0));
    }
  }
  return newest == 0 ? name : fmt::format("{}-{}", name, newest);
}

bool belongsToProject(const TrustPolicy& policy, const std::string& path, const std::string& directory) {
  // Some databases give `/` as the directory, which makes it no build folder.
  const auto holdsSystem = [&] {
    return std::ranges::any_of(platform::systemTrees(),
                               [&](const std::string& tree) { return liesWithin(directory, tree); });
  };
  return (liesWithin(directory, path) && !holdsSystem()) || liesInProject(policy, path);
}

std::string objectionToSpecs(const TrustPolicy& policy, const std::string& realPath,
                             const std::string& directory) {
  if (belongsToProject(policy, realPath, directory))
    return "is inside the project or its build folder, and specs can run programs";
  if (isInSystemTree(realPath) || isWithin("/usr/share/dpkg", realPath) || userAllows(policy, realPath))
    return {};
  return fmt::format("is neither the compiler's nor the system's (if you trust it, pass --query-driver '{}')",
                     realPath);
}

LocatedProgram locateTool(const TrustPolicy& policy, const std::string& name) {
  for (const std::string& path : programsNamed(name)) {
    if (!liesInProject(policy, path)) return {.path = inRealFolder(path)};
  }
  return {.refusal =
              fmt::format("{} was not found outside the project; install it, or put it on PATH", name)};
}

std::vector<std::string> trustedEnvironment(const TrustPolicy& policy) {
  std::vector<std::string> environment = platform::essentialEnvironment();
  environment.emplace_back("LC_ALL=C");
  const auto addList = [&](const char* name, const std::vector<std::string>& folders) {
    std::string list;
    for (const std::string& folder : folders) {
      if (!liesInProject(policy, folder))
        list.append(list.empty() ? "" : platform::pathListSeparator).append(folder);
    }
    if (!list.empty()) environment.push_back(fmt::format("{}={}", name, list));
  };
  addList("PATH", programFolders());
  for (const char* name : {"LD_LIBRARY_PATH", "HOME", "USERPROFILE", "TMPDIR", "TMP", "TEMP", "SDKROOT",
                           "DEVELOPER_DIR", "VCToolsInstallDir", "VCINSTALLDIR"}) {
    addList(name, absoluteFoldersIn(name));
  }
  return environment;
}

std::vector<std::string> compilerEnvironment(const TrustPolicy& policy) {
  std::vector<std::string> environment = trustedEnvironment(policy);
  for (std::string& assignment : platform::wholeEnvironment()) {
    if (isFlagVariable(std::string_view(assignment).substr(0, assignment.find('='))))
      environment.push_back(std::move(assignment));
  }
  return environment;
}

std::vector<std::string> gitEnvironment(const TrustPolicy& policy) {
  std::vector<std::string> environment = trustedEnvironment(policy);
  for (std::string& assignment : platform::wholeEnvironment()) {
    const std::string name = assignment.substr(0, assignment.find('='));
    const std::string value = assignment.substr(std::min(name.size() + 1, assignment.size()));
    // Git trusts these files more than a repository's own, so the project must not supply them.
    const bool isPassed =
        isAmong(name, "XDG_CONFIG_HOME GIT_CONFIG_GLOBAL GIT_CONFIG_SYSTEM")
            ? isAbsolutePath(value) && !liesInProject(policy, value)
            : name.starts_with("GIT_CONFIG_") ||
                  isAmong(name,
                          "SUDO_UID GIT_CEILING_DIRECTORIES GIT_DISCOVERY_ACROSS_FILESYSTEM "
                          "GIT_ALTERNATE_OBJECT_DIRECTORIES");
    if (isPassed) environment.push_back(std::move(assignment));
  }
  return environment;
}

}  // namespace includelens

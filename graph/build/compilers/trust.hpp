// Decides which compilers may be run. A compile database can come with an untrusted repository, so being
// named in it does not make a program trusted.
#pragma once

#include <chrono>
#include <string>
#include <vector>

namespace includelens {

struct TrustPolicy {
  std::string root;                       ///< The workspace; may be empty.
  std::vector<std::string> buildFolders;  ///< The folders of the databases.
  /// Globs from the user, never from the project. `*` stays within a folder and `**` does not.
  std::vector<std::string> queryDrivers;
  /// The limit for one run of a compiler.
  std::chrono::milliseconds timeLimit = std::chrono::seconds(10);
};

struct LocatedProgram {
  std::string path;     ///< Absolute, and the one to run. Empty if nothing may be run.
  std::string refusal;  ///< Why the program may not be run, with the remedy.
};

/// Decides on the compiler that a command run in `directory` spells as `written`.
LocatedProgram locateCompiler(const TrustPolicy& policy, const std::string& written,
                              const std::string& directory);

/// The paths whose appearance or change can alter what `locateCompiler` decides, best first.
std::vector<std::string> placesOfProgram(const std::string& written, const std::string& directory);

/// The installed name with the highest version, such as `clang-19` for `clang`; `name` if there is none.
std::string newestVersionOfProgram(const std::string& name);

/// Whether the path lies in the workspace, a build folder, or the `directory` of a command.
bool belongsToProject(const TrustPolicy& policy, const std::string& path, const std::string& directory);

/// Why a specs file that is not the compiler's own may not be read, with the remedy; empty if it may.
std::string objectionToSpecs(const TrustPolicy& policy, const std::string& realPath,
                             const std::string& directory);

/// Finds one of the user's tools, such as git, on PATH or in a system folder, but never in the project.
LocatedProgram locateTool(const TrustPolicy& policy, const std::string& name);

/// The whole environment for a program that we run: nothing in it leads into the project.
std::vector<std::string> trustedEnvironment(const TrustPolicy& policy);
/// The same for a compiler, with the variables of the user's own that give it flags.
std::vector<std::string> compilerEnvironment(const TrustPolicy& policy);
/// The same for git, with the variables that hold or name the user's own configuration.
std::vector<std::string> gitEnvironment(const TrustPolicy& policy);

}  // namespace includelens

// Which compilers may be run. A database comes with the repository, so the programs that it names are
// not trusted for being named there.
#pragma once

#include <chrono>
#include <string>
#include <string_view>
#include <vector>

namespace includelens {

struct TrustPolicy {
  std::string root;         ///< The workspace; may be empty.
  std::string buildFolder;  ///< The folder of the database; may be empty.
  /// Globs from the user, never from the project. `*` stays within a folder and `**` does not.
  std::vector<std::string> queryDrivers;
  /// For one question to a compiler.
  std::chrono::milliseconds timeLimit = std::chrono::seconds(10);
};

struct LocatedProgram {
  std::string path;     ///< Absolute, and the one to run. Empty if nothing may be run.
  std::string refusal;  ///< Why not, with the remedy.
};

/// Decides on the compiler that a command run in `directory` spells as `written`.
LocatedProgram locateCompiler(const TrustPolicy& policy, const std::string& written,
                              const std::string& directory);

/// One of the user's own tools, such as git: from PATH or a system folder, and not from the project.
LocatedProgram locateTool(const TrustPolicy& policy, const std::string& name);

/// The whole environment for a program that we run: nothing in it leads into the project.
std::vector<std::string> trustedEnvironment(const TrustPolicy& policy);

}  // namespace includelens

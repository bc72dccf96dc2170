// Where a project's inputs are, as the user says it and as its .includelens.toml does.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "graph/model/file_system.hpp"
#include "graph/model/preprocessor_setup.hpp"

namespace includelens {

inline constexpr std::string_view projectFileName = ".includelens.toml";

/// Paths are absolute. What is empty or zero is left to the project file, and then to discovery.
struct ProjectOptions {
  std::string root;  ///< With no root, only what is named below is loaded.
  std::vector<std::string> maps;
  std::vector<std::string> compileCommands;  ///< One for each configuration.
  unsigned jobs = 0;
  std::vector<std::string> queryDrivers;
  std::vector<PathMapping> pathMappings;
  /// As in the root and the build folders, no program in these is run.
  std::vector<std::string> untrustedFolders;
  /// Messages tell the user to name a database with this.
  std::string_view databaseOption = "-p";

  // Only tests change these two.
  const FileSystem* disk = &realFileSystem();
  std::shared_ptr<const SetupProvider> setups;  ///< If it is null, the real compilers are asked.
};

/// Fills the unset options from `defaults`, except for the root and the query drivers.
ProjectOptions withGapsFilled(ProjectOptions given, ProjectOptions defaults);
/// What to tell the user of a setting that is not among the `known` ones.
std::string unknownSettingMessage(std::string_view key, std::span<const std::string_view> known);

/// `given`, with its gaps filled from the project file. That file is not trusted, so it can set neither the
/// root nor the query drivers. Whatever is wrong in it is added to `problems`.
ProjectOptions withProjectFile(ProjectOptions given, std::vector<Problem>& problems);

}  // namespace includelens

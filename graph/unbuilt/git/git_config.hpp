// Reads the few settings of git that decide what it ignores, as git-config(1) describes them.
#pragma once

#include <string>

#include "graph/unbuilt/git/git_files.hpp"

namespace includelens {

struct GitFolders {
  std::string top;     ///< The top of the working tree.
  std::string own;     ///< It holds the index.
  std::string common;  ///< It holds what linked worktrees share, and is `own` in the main one.
};

struct GitConfig {
  std::string excludesFile;  ///< The user's global ignore file. It is absolute, or empty if there is none.
  bool ignoresCase = false;
  std::size_t idBytes = 20;
};

/// Reads the system's, the user's and the repository's files, and those that they include.
GitConfig readGitConfig(GitFiles& files, const GitFolders& folders);

}  // namespace includelens

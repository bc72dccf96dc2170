// How often each file has changed, by git's history.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "graph/git/git_repository.hpp"

namespace includelens {

struct ChangeHistory {
  /// Without a date, the history has this many commits at most.
  static constexpr std::size_t maxCommits = 2000;

  std::size_t commits = 0;
  /// By the real path that each file has at HEAD, whatever it was called then.
  std::map<std::string, std::size_t, std::less<>> commitsByPath;
  bool isShallow = false;
  bool followsEditedRenames = true;  ///< It is false if a partial clone lacks the contents to compare.

  std::size_t commitsChanging(std::string_view path) const {
    const auto found = commitsByPath.find(path);
    return found == commitsByPath.end() ? 0 : found->second;
  }
  /// Returns what the clone lacks, in sentences.
  std::vector<std::string> caveats() const;
};

/// Reads the commits that lead to HEAD, except for merges. `since` is empty, or a date as git reads it.
/// Throws InputError.
ChangeHistory readChangeHistory(const GitRepository& git, const std::string& since);

}  // namespace includelens

// The files of one git commit. Git is never asked to look at the working tree, so whether a file has changed
// is decided here, by its hash.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "graph/history/git_repository.hpp"

namespace includelens {

/// Paths are absolute and real. All members throw InputError when git fails, and Cancelled.
class GitRevision {
public:
  /// Opens the revision in the repository that contains `root`.
  GitRevision(const std::string& root, const std::vector<std::string>& untrustedFolders,
              const std::string& revision, std::stop_token stop);

  const std::string& commit() const { return commit_; }
  /// Maps each regular file to its object id.
  const std::map<std::string, std::string>& files() const { return files_; }
  /// Whether the path is in this repository, and not in a submodule.
  bool covers(const std::string& path) const;
  /// Whether one of `files` is on disk as it is in the commit.
  bool isUnchanged(const std::string& path) const;
  /// Each path must be among `files`.
  std::vector<std::string> contentsOf(const std::vector<std::string>& paths) const;
  std::set<std::string> ignoredAmong(const std::vector<std::string>& paths) const;

private:
  void listFiles();

  GitRepository git_;
  std::string commit_;
  std::map<std::string, std::string> files_;
  std::vector<std::string> submodules_;
};

}  // namespace includelens

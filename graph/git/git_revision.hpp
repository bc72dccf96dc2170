// The files of one git commit, and which ones the working tree has added. Git is never asked to read a file
// of the working tree, so whether one has changed is decided here, by its hash.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "graph/git/git_repository.hpp"

namespace includelens {

/// Paths are absolute, and lie in the working tree. All members throw InputError when git fails, and
/// Cancelled.
class GitRevision {
public:
  using ByPath = std::map<std::string, std::string, std::less<>>;

  /// Opens the revision in the repository that contains `root`.
  GitRevision(const std::string& root, const std::vector<std::string>& untrustedFolders,
              const std::string& revision, const std::stop_token& stop);

  const std::string& top() const { return git_.top(); }
  const std::string& commit() const { return commit_; }
  /// Maps each regular file to its object id. What a sparse checkout leaves out is not among them.
  const ByPath& files() const { return files_; }
  /// Maps each link to its target, as written.
  const ByPath& links() const { return links_; }
  /// The files and links that the working tree has gained since, unless git ignores them.
  const std::set<std::string>& added() const { return added_; }
  /// The submodules whose earlier commit is not at hand. The files of all others count as the project's.
  const std::vector<std::string>& changedSubmodules() const { return changedSubmodules_; }

  /// Whether one of `files` is on disk as it is in the commit.
  bool isUnchanged(const std::string& path) const;
  /// Each path must be among `files`.
  std::vector<std::string> contentsOf(const std::vector<std::string>& paths) const;

private:
  /// Returns the commit of each submodule.
  ByPath listTree();
  void listWorkingTree(const ByPath& submodules, const std::vector<std::string>& untrustedFolders,
                       const std::stop_token& stop);
  void addSubmodule(const std::string& path, const std::string& earlierCommit,
                    const std::vector<std::string>& untrustedFolders, const std::stop_token& stop);
  std::vector<std::string> blobsOf(const std::vector<std::string>& paths, const ByPath& ids) const;

  GitRepository git_;
  std::string commit_;
  ByPath files_;
  ByPath links_;
  std::set<std::string> added_;
  std::vector<std::string> changedSubmodules_;
  std::vector<GitRevision> submodules_;
};

}  // namespace includelens

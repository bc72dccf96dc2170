// The files of one git commit.
//
// A repository's configuration can name programs: filters, textconv, fsmonitor, hooks, a pager, a transport
// for missing objects. So git is asked only for trees, blobs and ignore rules, never to look at the working
// tree or the index, and whether a file changed is decided here, by its hash.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "graph/support/platform/process.hpp"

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
  platform::ProcessResult run(const std::vector<std::string>& arguments, std::string input = {}) const;
  void listFiles();

  platform::ProcessRequest git_;
  std::string top_;
  std::string commit_;
  std::map<std::string, std::string> files_;
  std::vector<std::string> submodules_;
};

}  // namespace includelens

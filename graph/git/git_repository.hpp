// Runs the user's git in a repository that is not trusted.
//
// A repository's configuration can name programs: filters, textconv, fsmonitor, hooks, a pager, a transport
// for missing objects. So ask only its plumbing commands, and only for commits, trees, blobs and the
// names of files.
#pragma once

#include <string>
#include <vector>

#include "graph/support/platform/process.hpp"
#include "graph/support/platform/temporary_folder.hpp"

namespace includelens {

/// It ends each field in the output of `-z`.
inline constexpr std::string_view nulSeparator("\0", 1);

class GitRepository {
public:
  /// Opens the repository that contains `root`. Throws InputError if there is none, or no git.
  GitRepository(const std::string& root, const std::vector<std::string>& untrustedFolders,
                std::stop_token stop);
  /// Makes a repository with no commits and no settings in `empty`, with `root` as its working tree.
  GitRepository(const std::string& root, const std::vector<std::string>& untrustedFolders,
                std::stop_token stop, const platform::TemporaryFolder& empty);

  /// The real path of the working tree's top folder, in which git runs.
  const std::string& top() const { return request_.directory; }
  /// Throws InputError or Cancelled unless git exits, with whatever status.
  platform::ProcessResult run(const std::vector<std::string>& arguments, std::string input = {}) const;
  /// Throws InputError unless git succeeds.
  std::string outputOf(const std::vector<std::string>& arguments) const;

private:
  platform::ProcessRequest request_;
};

}  // namespace includelens

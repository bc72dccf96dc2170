// Which of a project's files are the user's to edit, and which of them code outside the project includes.
#pragma once

#include "graph/git/ignored_files.hpp"
#include "graph/project/snapshot.hpp"

namespace includelens {

/// The snapshot must outlive it.
class EditPolicy {
public:
  /// Throws InputError if the `[advise]` table has a mistake, since that leaves unknown what may be edited.
  EditPolicy(const Snapshot& snapshot, const TaskControl& control);

  /// Such a file is made by a build or a tool, so an edit to it would not last.
  bool isIgnoredByGit(const std::string& path);
  bool isPublic(const std::string& header) const;

private:
  const Snapshot& snapshot_;
  const SourceTree& tree_;
  std::stop_token stop_;
  std::map<std::string, IgnoredFiles> ignored_;  ///< Each repository is asked once, if at all.
  std::vector<std::string> installed_;
};

/// `installed` has the files and folders that the build installs.
bool isPublicHeader(const Snapshot& snapshot, std::span<const std::string> installed,
                    const std::string& header);

}  // namespace includelens

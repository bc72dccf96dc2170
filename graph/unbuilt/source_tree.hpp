// The names of a workspace's C and C++ files, less what git ignores. Its answers never change.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "graph/model/file_system.hpp"
#include "graph/model/problem.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/task.hpp"
#include "graph/unbuilt/suffix_index.hpp"

namespace includelens {

/// Whether it is named like `config.h.in`, which a build copies with a few values filled in.
bool hasTemplateName(std::string_view name);

class SourceTree {
public:
  /// An empty `root` gives an empty tree. Hidden folders and links are left out.
  static std::shared_ptr<const SourceTree> list(const FileSystem& disk, const std::string& root,
                                                std::vector<std::string> untrustedFolders,
                                                const TaskControl& control);
  /// Lists only the folders on the way to the changes. Null if the tree has the same files and folders.
  std::shared_ptr<const SourceTree> updated(std::vector<std::string> changedOnDisk,
                                            const TaskControl& control) const;
  /// The files and folders that appeared or vanished.
  std::vector<std::string> findChangesOnDisk(const FolderFilter& suspect) const;
  /// The files that say what git ignores, whether or not they exist, but for the tree's own .gitignore files.
  std::vector<std::string> ruleFiles() const;

  const FileSystem& disk() const { return disk_; }
  /// The absolute paths of the files, sorted.
  const std::vector<std::string>& files() const { return files_; }
  const std::vector<std::string>& folders() const { return folders_; }
  /// The folders that hold a file with `hasTemplateName`, even if git ignores it.
  std::vector<std::string> foldersWithTemplates() const;
  bool contains(std::string_view path) const;
  std::vector<std::string_view> endingIn(std::string_view suffix) const { return bySuffix_.endingIn(suffix); }
  std::vector<Problem> problems() const;

  struct Folder;
  SourceTree(const FileSystem& disk, std::vector<std::string> untrustedFolders,
             std::shared_ptr<const Folder> top, std::vector<Problem> problems);

private:
  std::shared_ptr<const Folder> currentTop() const;

  const FileSystem& disk_;
  std::vector<std::string> untrustedFolders_;
  /// A listing with the same names replaces it, so that changed rules are read once and not on every update.
  mutable std::shared_ptr<const Folder> top_;
  mutable std::mutex topMutex_;
  /// An ignored file that appears while git answers gets listed, so the next update asks git again.
  mutable std::atomic<bool> mayBeAheadOfGit_ = true;
  std::vector<std::string> files_;
  std::vector<std::string> folders_;
  SuffixIndex bySuffix_;
  std::vector<Problem> problems_;
};

}  // namespace includelens

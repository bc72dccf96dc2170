// The disk as it would be with an earlier revision checked out. Nothing is written.
#pragma once

#include <mutex>
#include <set>

#include "graph/git/git_revision.hpp"
#include "graph/model/file_system.hpp"
#include "graph/support/task.hpp"

namespace includelens {

/// What git does not track stays as it is: ignored files, submodules, and all that lies outside the checkout.
class RevisionDisk final : public FileSystem {
public:
  /// The revision appears in the real folder `checkout`, which need not exist. The `hidden` files appear to
  /// be missing. `revision` must outlive this view.
  RevisionDisk(const GitRevision& revision, std::string checkout, std::set<std::string> hidden);

  /// Makes a folder that the revision lacks lead to its earlier place. Call it before any other thread reads.
  void linkFolder(const std::string& folder, const std::string& earlierPlace);
  /// Asks git for these files of the working tree at once, which is far quicker than one by one.
  void prefetch(const std::vector<std::string>& paths, const TaskControl& control) const;
  /// A scan takes a file that it cannot read for a problem of that unit, so git's failure is kept for this.
  void throwIfGitFailed() const;

  /// These two convert between paths in the checkout and in the working tree, and leave others as they are.
  std::string inWorkingTree(std::string_view path) const;
  std::string inCheckout(std::string_view path) const;

  FileStatus statusOf(const std::string& path) const override;
  FileKind ownKindOf(const std::string& path) const override;
  FileStamp readFileInto(const std::string& path, std::uint64_t maxBytes, std::string& bytes) const override;
  std::optional<std::vector<FolderItem>> listFolder(const std::string& path) const override;
  bool ignoresCase(const std::string& folder) const override {
    return platform::ignoresCase(inWorkingTree(folder));
  }
  std::string realPath(const std::string& path) const override;

private:
  using Bytes = std::shared_ptr<const std::string>;

  /// The folder of `path` must be real. Returns nothing if the disk decides.
  std::optional<FileKind> revisedKindOf(const std::string& path) const;
  FileKind kindOf(const std::string& path) const;
  /// Returns null if the working tree has the same bytes.
  Bytes earlierBytesOf(const std::string& workingTreePath) const;

  const GitRevision& revision_;
  std::string checkout_;
  std::set<std::string> hidden_;
  GitRevision::ByPath links_;

  mutable std::mutex mutex_;
  mutable std::map<std::string, Bytes> earlierBytes_;
  mutable std::string failure_;
};

}  // namespace includelens

// The source of a snapshot's inputs: the disk, or the disk with some files replaced by texts in memory.
// Code that starts a compiler or git calls the platform directly, since those programs see only the disk.
#pragma once

#include <map>
#include <memory>

#include "graph/support/platform/files.hpp"

namespace includelens {

using platform::FileKind;
using platform::FileStamp;
using platform::FileStatus;
using platform::FolderItem;

/// Each virtual function does what the one of that name in platform/files.hpp does. All are thread-safe.
class FileSystem {
public:
  virtual ~FileSystem() = default;

  virtual FileStatus statusOf(const std::string& path) const = 0;
  virtual FileKind ownKindOf(const std::string& path) const = 0;
  virtual FileStamp readFileInto(const std::string& path, std::uint64_t maxBytes,
                                 std::string& bytes) const = 0;
  virtual std::optional<std::vector<FolderItem>> listFolder(const std::string& path) const = 0;
  virtual bool ignoresCase(const std::string& /*folder*/) const { return false; }
  virtual std::string realPath(const std::string& path) const = 0;

  bool exists(const std::string& path) const { return statusOf(path).kind != FileKind::missing; }
  bool isFile(const std::string& path) const { return statusOf(path).kind == FileKind::regular; }
  bool isFolder(const std::string& path) const { return statusOf(path).kind == FileKind::folder; }
  /// Empty if the folder cannot be listed.
  std::vector<FolderItem> itemsIn(const std::string& folder) const {
    return listFolder(folder).value_or(std::vector<FolderItem>());
  }
  /// The file as UTF-8. Throws as `readFileInto` does.
  std::string readText(const std::string& path, std::uint64_t maxBytes) const;
  /// Like `readText`, but returns an empty string if the file cannot be read.
  std::string readTextOrEmpty(const std::string& path, std::uint64_t maxBytes) const;
  /// Returns false if the file has different contents, or cannot be read.
  bool holdsText(const std::string& path, std::string_view text) const;
  /// The real path of the nearest existing folder above `path`, which changes if `path` is made or removed.
  std::string nearestFolderAbove(std::string_view path) const;
};

const FileSystem& realFileSystem();

/// Texts that stand in for files, by real path. A null text means that the file is absent.
using ReplacedTexts = std::map<std::string, std::shared_ptr<const std::string>, std::less<>>;

/// `base` and `texts` must outlive this view. The stamp of a replaced text holds only its size.
class OverlayFileSystem final : public FileSystem {
public:
  OverlayFileSystem(const FileSystem& base, const ReplacedTexts& texts) : base_(base), texts_(texts) {}

  const ReplacedTexts& texts() const { return texts_; }
  /// Returns nothing unless the path is replaced, or is a folder above a replaced text.
  std::optional<FileKind> replacedKindOf(const std::string& path) const;

  FileStatus statusOf(const std::string& path) const override;
  FileKind ownKindOf(const std::string& path) const override;
  FileStamp readFileInto(const std::string& path, std::uint64_t maxBytes, std::string& bytes) const override;
  std::optional<std::vector<FolderItem>> listFolder(const std::string& path) const override;
  bool ignoresCase(const std::string& folder) const override { return base_.ignoresCase(folder); }
  std::string realPath(const std::string& path) const override { return base_.realPath(path); }

private:
  const FileSystem& base_;
  const ReplacedTexts& texts_;
};

}  // namespace includelens

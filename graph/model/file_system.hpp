// Where a snapshot's inputs come from: the disk, or the disk with some texts laid over it.
//
// Code that starts a compiler or git calls the platform directly, since those programs see only the real
// disk.
#pragma once

#include <map>
#include <memory>

#include "graph/support/platform/files.hpp"

namespace includelens {

using platform::FileKind;
using platform::FileStamp;
using platform::FileStatus;
using platform::FolderItem;

/// Each virtual function does what its namesake in platform/files.hpp does. Any thread may call it.
class FileSystem {
public:
  virtual ~FileSystem() = default;

  virtual FileStatus statusOf(const std::string& path) const = 0;
  virtual FileKind ownKindOf(const std::string& path) const = 0;
  virtual FileStamp readFileInto(const std::string& path, std::uint64_t maxBytes,
                                 std::string& bytes) const = 0;
  virtual std::optional<std::vector<FolderItem>> listFolder(const std::string& path) const = 0;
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
  /// False if the file has another text, or cannot be read.
  bool holdsText(const std::string& path, std::string_view text) const;
  /// The real path of the nearest existing folder above `path`, in which its coming or going shows.
  std::string nearestFolderAbove(std::string_view path) const;
};

const FileSystem& realFileSystem();

/// Texts that stand in for files, by real path. A null text means that the file is absent.
using ReplacedTexts = std::map<std::string, std::shared_ptr<const std::string>, std::less<>>;

/// A view, which `base` and `texts` must outlive. The stamp of a replaced text holds only its size.
class OverlayFileSystem final : public FileSystem {
public:
  OverlayFileSystem(const FileSystem& base, const ReplacedTexts& texts) : base_(base), texts_(texts) {}

  const FileSystem& base() const { return base_; }
  const ReplacedTexts& texts() const { return texts_; }
  /// Nothing unless the path is replaced, or is a folder above a replaced text.
  std::optional<FileKind> replacedKindOf(const std::string& path) const;

  FileStatus statusOf(const std::string& path) const override;
  FileKind ownKindOf(const std::string& path) const override;
  FileStamp readFileInto(const std::string& path, std::uint64_t maxBytes, std::string& bytes) const override;
  std::optional<std::vector<FolderItem>> listFolder(const std::string& path) const override;
  std::string realPath(const std::string& path) const override { return base_.realPath(path); }

private:
  const FileSystem& base_;
  const ReplacedTexts& texts_;
};

}  // namespace includelens

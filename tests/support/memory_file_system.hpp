#pragma once

#include <map>
#include <string>

#include "graph/model/file_system.hpp"

namespace includelens::test {

/// A disk in memory, without links. A folder exists while it holds a file. Write only while nothing reads.
class MemoryFileSystem final : public FileSystem {
public:
  /// `path` is absolute. Every write gives the file a new stamp.
  void write(const std::string& path, std::string text);
  void remove(const std::string& path) { texts_.erase(path); }
  const ReplacedTexts& texts() const { return texts_; }

  FileStatus statusOf(const std::string& path) const override;
  FileKind ownKindOf(const std::string& path) const override { return statusOf(path).kind; }
  FileStamp readFileInto(const std::string& path, std::uint64_t maxBytes, std::string& bytes) const override;
  std::optional<std::vector<FolderItem>> listFolder(const std::string& path) const override;
  std::string realPath(const std::string& path) const override;

private:
  OverlayFileSystem files() const;

  ReplacedTexts texts_;
  std::map<std::string, std::int64_t> writtenAt_;
  std::int64_t clock_ = 0;
};

}  // namespace includelens::test

#include "tests/support/memory_file_system.hpp"

#include "graph/support/input_error.hpp"
#include "graph/support/paths.hpp"

namespace includelens::test {
namespace {

/// Holds only the root folder.
class EmptyFileSystem final : public FileSystem {
  FileStatus statusOf(const std::string& path) const override { return {ownKindOf(path)}; }
  FileKind ownKindOf(const std::string& path) const override {
    return path == "/" ? FileKind::folder : FileKind::missing;
  }
  FileStamp readFileInto(const std::string&, std::uint64_t, std::string&) const override {
    throw InputError("does not exist");
  }
  std::optional<std::vector<FolderItem>> listFolder(const std::string& path) const override {
    if (path != "/") return std::nullopt;
    return std::vector<FolderItem>();
  }
  std::string realPath(const std::string& path) const override { return normalPath(path); }
};

}  // namespace

OverlayFileSystem MemoryFileSystem::files() const {
  static const EmptyFileSystem empty;
  return {empty, texts_};
}

void MemoryFileSystem::write(const std::string& path, std::string text) {
  texts_[path] = std::make_shared<const std::string>(std::move(text));
  writtenAt_[path] = ++clock_;
}

FileStatus MemoryFileSystem::statusOf(const std::string& path) const {
  const std::string real = realPath(path);
  FileStatus status = files().statusOf(real);
  if (status.kind == FileKind::regular) {
    status.stamp.modifiedNs = writtenAt_.at(real);
    status.stamp.inode = static_cast<std::uint64_t>(status.stamp.modifiedNs);
  }
  return status;
}

FileStamp MemoryFileSystem::readFileInto(const std::string& path, std::uint64_t maxBytes,
                                         std::string& bytes) const {
  if (files().readFileInto(realPath(path), maxBytes, bytes).size > maxBytes) throw InputError("is too large");
  return statusOf(path).stamp;
}

std::optional<std::vector<FolderItem>> MemoryFileSystem::listFolder(const std::string& path) const {
  return files().listFolder(realPath(path));
}

std::string MemoryFileSystem::realPath(const std::string& path) const { return normalPath(path); }

}  // namespace includelens::test

#include "graph/model/file_system.hpp"

#include "graph/support/encoding.hpp"
#include "graph/support/input_error.hpp"
#include "graph/support/paths.hpp"

namespace includelens {

namespace {

class RealFileSystem final : public FileSystem {
  FileStatus statusOf(const std::string& path) const override { return platform::statusOf(path); }
  FileKind ownKindOf(const std::string& path) const override { return platform::ownKindOf(path); }
  FileStamp readFileInto(const std::string& path, std::uint64_t maxBytes, std::string& bytes) const override {
    return platform::readFileInto(path, maxBytes, bytes);
  }
  std::optional<std::vector<FolderItem>> listFolder(const std::string& path) const override {
    return platform::listFolder(path);
  }
  bool ignoresCase(const std::string& folder) const override { return platform::ignoresCase(folder); }
  std::string realPath(const std::string& path) const override { return platform::realPath(path); }
};

}  // namespace

// It is never destroyed, since a worker may still be reading when the program exits.
const FileSystem& realFileSystem() {
  static const FileSystem& disk = *new RealFileSystem;
  return disk;
}

std::string FileSystem::readText(const std::string& path, std::uint64_t maxBytes) const {
  std::string bytes;
  readFileInto(path, maxBytes, bytes);
  decodeText(bytes);
  return bytes;
}

std::string FileSystem::readTextOrEmpty(const std::string& path, std::uint64_t maxBytes) const {
  try {
    return readText(path, maxBytes);
  } catch (const InputError&) {
    return {};
  }
}

bool FileSystem::holdsText(const std::string& path, std::string_view text) const {
  try {
    return readText(path, 2 * text.size() + 4) == text;  // UTF-16 takes twice the bytes.
  } catch (const InputError&) {
    return false;
  }
}

std::string FileSystem::nearestFolderAbove(std::string_view path) const {
  std::string_view folder = folderOf(path);
  while (!isTopOfPath(folder) && !isFolder(std::string(folder))) folder = folderOf(folder);
  return realPath(std::string(folder));
}

std::optional<FileKind> OverlayFileSystem::replacedKindOf(const std::string& path) const {
  if (const auto text = texts_.find(path); text != texts_.end())
    return text->second ? FileKind::regular : FileKind::missing;
  const std::string inside = path + '/';
  for (auto text = texts_.lower_bound(inside); text != texts_.end() && text->first.starts_with(inside);
       ++text) {
    if (text->second) return FileKind::folder;
  }
  return std::nullopt;
}

FileStatus OverlayFileSystem::statusOf(const std::string& path) const {
  const std::optional<FileKind> kind = replacedKindOf(path);
  if (!kind) return base_.statusOf(path);
  return {*kind, {.size = kind == FileKind::regular ? texts_.at(path)->size() : 0}};
}

FileKind OverlayFileSystem::ownKindOf(const std::string& path) const {
  const std::optional<FileKind> kind = replacedKindOf(path);
  return kind ? *kind : base_.ownKindOf(path);
}

FileStamp OverlayFileSystem::readFileInto(const std::string& path, std::uint64_t maxBytes,
                                          std::string& bytes) const {
  const auto text = texts_.find(path);
  if (text == texts_.end()) return base_.readFileInto(path, maxBytes, bytes);
  if (!text->second) throw InputError("does not exist");
  bytes = *text->second;
  return {.size = bytes.size()};
}

std::optional<std::vector<FolderItem>> OverlayFileSystem::listFolder(const std::string& path) const {
  const std::optional<std::vector<FolderItem>> listed = base_.listFolder(path);
  if (!listed && replacedKindOf(path) != FileKind::folder) return std::nullopt;
  std::map<std::string, FileKind> kinds;
  for (const FolderItem& item : listed.value_or(std::vector<FolderItem>())) kinds[item.name] = item.kind;
  const std::string inside = joinPath(path, "");
  for (auto text = texts_.lower_bound(inside); text != texts_.end() && text->first.starts_with(inside);
       ++text) {
    const std::string child = text->first.substr(0, text->first.find('/', inside.size()));
    kinds[child.substr(inside.size())] = ownKindOf(child);
  }
  std::vector<FolderItem> items;
  for (const auto& [name, kind] : kinds) {
    if (kind != FileKind::missing) items.push_back({name, kind});
  }
  return items;
}

}  // namespace includelens

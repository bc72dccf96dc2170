#include "graph/names/name_index.hpp"

#include <map>
#include <mutex>

namespace includelens {

class NameIndex::Store {
public:
  /// A version identifies one text of one file.
  struct Version {
    std::string path;  ///< A new load gives the ids to other files.
    FileStamp stamp;
    std::shared_ptr<const std::string> buffer;

    bool operator==(const Version&) const = default;
  };

  static Version versionOf(const Scan& scan, FileId file) {
    const std::string& path = scan.pathOf(file);
    const auto buffer = scan.replacedTexts().find(path);
    if (buffer != scan.replacedTexts().end()) return {path, {}, buffer->second};
    return {path, scan.stampOf(file), nullptr};
  }

  std::shared_ptr<const FileNames> find(FileId file, const Version& version) {
    const std::scoped_lock lock(mutex_);
    const auto entry = entries_.find({file, version.buffer != nullptr});
    return entry != entries_.end() && entry->second.version == version ? entry->second.names.lock() : nullptr;
  }

  void keep(FileId file, const Version& version, const std::shared_ptr<const FileNames>& names,
            Retention retention) {
    const std::scoped_lock lock(mutex_);
    entries_[{file, version.buffer != nullptr}] = {version, names,
                                                   retention == Retention::lasting ? names : nullptr};
  }

private:
  struct Entry {
    Version version;
    std::weak_ptr<const FileNames> names;
    std::shared_ptr<const FileNames> keeper;
  };

  std::mutex mutex_;
  /// Each file has its latest text on disk and its latest buffer, since other clients may still see the disk.
  std::map<std::pair<FileId, bool>, Entry> entries_;
};

std::shared_ptr<NameIndex::Store> NameIndex::makeStore() { return std::make_shared<Store>(); }

bool NameIndex::isOwn(FileId file) const {
  const Owner owner = ownership_.ownerOf(scan_.pathOf(file));
  return owner == Owner::project || owner == Owner::generated || scan_.isSource(file);
}

std::shared_ptr<const FileNames> NameIndex::peek(FileId file) const {
  return store_.find(file, Store::versionOf(scan_, file));
}

std::shared_ptr<const FileNames> NameIndex::namesOf(FileId file, Retention retention) const {
  const Store::Version version = Store::versionOf(scan_, file);
  if (auto known = store_.find(file, version)) {
    if (retention == Retention::lasting) store_.keep(file, version, known, retention);
    return known;
  }
  std::string text;
  try {
    text = scan_.textOf(file);
  } catch (const InputError&) {
    const FileStatus status = scan_.fileSystem().statusOf(version.path);
    if (status.kind != FileKind::other && status.stamp != version.stamp) throw;
  }
  auto names = std::make_shared<const FileNames>(text, file, !isOwn(file));
  store_.keep(file, version, names, retention);
  return names;
}

void NameIndex::add(std::span<const FileId> files, const TaskControl& control) const {
  std::vector<FileId> missing(files.begin(), files.end());
  std::erase_if(missing, [this](FileId file) { return peek(file) != nullptr; });
  parallelFor(control, "Indexing names", missing.size(),
              [&](std::size_t item, unsigned) { namesOf(missing[item]); });
}

std::uint64_t NameIndex::unindexedBytes(std::span<const FileId> files) const {
  std::uint64_t bytes = 0;
  for (const FileId file : files) bytes += peek(file) ? 0 : scan_.stampOf(file).size;
  return bytes;
}

}  // namespace includelens

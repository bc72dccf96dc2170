#include "graph/scan/disk_view.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "graph/scan/limits.hpp"
#include "graph/support/encoding.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/words.hpp"

namespace includelens::scan {

std::vector<FolderItem> differenceOf(const Listing& a, const Listing& b) {
  const std::vector<FolderItem> none;
  std::vector<FolderItem> different;
  std::ranges::set_symmetric_difference(a ? *a : none, b ? *b : none, std::back_inserter(different));
  return different;
}

bool Tables::ignoresCaseIn(FileId folder) {
  const std::scoped_lock lock(caseMutex_);
  const auto [known, isNew] = ignoresCaseByFolder_.try_emplace(folder);
  if (isNew) known->second = disk.ignoresCase(paths.pathOf(folder));
  return known->second;
}

Place DiskView::resolve(const std::string& absolutePath) const {
  const std::string real = tables_.disk.realPath(absolutePath);
  return {tables_.paths.intern(real),
          files_.replacedKindOf(real).value_or(tables_.disk.statusOf(absolutePath).kind)};
}

Place DiskView::anchor(const std::string& absolutePath) {
  {
    const std::scoped_lock lock(mutex_);
    if (const auto found = known_.anchors.find(absolutePath); found != known_.anchors.end())
      return found->second;
  }
  const Place place = resolve(absolutePath);
  const std::scoped_lock lock(mutex_);
  return known_.anchors.emplace(absolutePath, place).first->second;
}

const Listing& DiskView::listingOf(FileId folder) {
  const std::scoped_lock reading(reading_[folder % reading_.size()]);
  std::unique_lock lock(mutex_);
  std::shared_ptr<const Listing>& listing = known_.listings[folder];
  lock.unlock();
  if (!listing) listing = std::make_shared<Listing>(tables_.disk.listFolder(tables_.paths.pathOf(folder)));
  return *listing;
}

FileKind DiskView::kindOnDisk(FileId folder, std::string_view& name, bool inAnyCase) {
  const auto askDisk = [&] { return tables_.disk.ownKindOf(joinPath(tables_.paths.pathOf(folder), name)); };
  if (!takesShortcuts() && !inAnyCase && !tables_.ignoresCaseIn(folder)) return askDisk();
  const Listing& listing = listingOf(folder);
  // A folder may allow opening its files without allowing to list them.
  if (!listing) return askDisk();
  const auto item = std::ranges::lower_bound(*listing, name, std::less<>(), &FolderItem::name);
  if (item != listing->end() && item->name == name) return item->kind;
  const FolderItem* other = inAnyCase || tables_.ignoresCaseIn(folder)
                                ? itemInOtherCase(folder, *listing, name, inAnyCase)
                                : nullptr;
  if (other == nullptr) return FileKind::missing;
  name = other->name;
  return other->kind;
}

const FolderItem* DiskView::itemInOtherCase(FileId folder, const std::vector<FolderItem>& items,
                                            std::string_view name, bool inAnyCase) const {
  const auto identityOf = [&](std::string_view spelling) {
    const FileStatus status = tables_.disk.statusOf(joinPath(tables_.paths.pathOf(folder), spelling));
    return status.kind == FileKind::missing ? std::nullopt : std::optional(status.stamp.inode);
  };
  const std::string lower = inLowerCase(name);
  const std::string key = caselessKeyOf(name);
  const bool isAscii = key.size() == name.size();
  std::vector<const FolderItem*> alike;
  for (const FolderItem& item : items) {
    if (isAscii ? item.name.size() != name.size() : caselessKeyOf(item.name) != key) continue;
    // Windows can make one folder heed case.
    if (inLowerCase(item.name) == lower) return inAnyCase || identityOf(name) ? &item : nullptr;
    if (!isAscii) alike.push_back(&item);
  }
  // Only the disk knows the case of letters beyond ASCII, and some volumes number each spelling anew.
  const auto identity = alike.empty() ? std::nullopt : identityOf(name);
  if (!identity) return nullptr;
  if (alike.size() > 1)
    std::erase_if(alike, [&](const FolderItem* item) { return identityOf(item->name) != identity; });
  return alike.empty() ? nullptr : alike.front();
}

NameFilter DiskView::namesIn(FileId folder) {
  NameFilter names;
  if (const Listing* listing = takesShortcuts() ? &listingOf(folder) : nullptr;
      listing != nullptr && *listing) {
    for (const FolderItem& item : **listing) names.add(item.name);
  } else {
    names.addEverything();
  }
  for (const std::string_view name : {"", ".", ".."}) names.add(name);
  const ReplacedTexts& replaced = files_.texts();
  const std::string inside = joinPath(tables_.paths.pathOf(folder), "");
  for (auto text = replaced.lower_bound(inside); text != replaced.end() && text->first.starts_with(inside);
       ++text) {
    names.add(std::string_view(text->first).substr(inside.size()));
  }
  return names;
}

Place DiskView::child(FileId folder, std::string_view name, bool inAnyCase) {
  const std::string& folderPath = tables_.paths.pathOf(folder);
  if (name.empty() || name == ".") return {folder, FileKind::folder};
  if (name == "..") return {tables_.paths.intern(folderOf(folderPath)), FileKind::folder};

  FileKind kind = kindOnDisk(folder, name, inAnyCase);
  if (kind == FileKind::missing && files_.texts().empty()) return {};
  const std::string path = joinPath(folderPath, name);
  if (kind == FileKind::link && !files_.texts().contains(path)) return anchor(path);
  kind = files_.replacedKindOf(path).value_or(kind);
  return kind == FileKind::missing ? Place{} : Place{tables_.paths.intern(path), kind};
}

std::shared_ptr<const SourceFile> DiskView::load(FileId file, LexRules rules, LexBuffers& buffers) const {
  const std::string& path = tables_.paths.pathOf(file);
  auto source = std::make_shared<SourceFile>();
  try {
    if (path == "/dev/null") {  // Some builds include it on purpose.
      buffers.text.clear();
    } else {
      source->stamp = files_.readFileInto(path, limits::sourceBytes, buffers.text);
    }
    decodeText(buffers.text);
  } catch (const InputError& error) {
    source->failure = error.what();
    source->stamp = files_.statusOf(path).stamp;
    return source;
  }
  lexSource(buffers, rules, tables_.names, *source);
  if (source->hasPragmaOnce) source->contentHash = std::hash<std::string>()(buffers.text);
  // One huge generated header must not leave each thread holding room for it.
  constexpr std::size_t maxKeptBytes = 4 << 20;
  if (buffers.text.capacity() > maxKeptBytes) std::exchange(buffers, {});
  return source;
}

const SourceFile& DiskView::sourceUnder(FileId file, LexRules rules, LexBuffers& buffers) {
  const auto slot = [&]() -> std::shared_ptr<const SourceFile>& {
    if (rules != 0) return known_.variants[{file, rules}];
    if (file >= known_.sources.size()) known_.sources.resize(file + 1);
    return known_.sources[file];
  };
  const std::scoped_lock reading(reading_[file % reading_.size()]);
  std::unique_lock lock(mutex_);
  if (slot()) return *slot();
  lock.unlock();
  std::shared_ptr<const SourceFile> loaded = load(file, rules, buffers);
  lock.lock();
  return *(slot() = std::move(loaded));
}

const SourceFile& DiskView::source(FileId file, LexRules& rules, LexBuffers& buffers) {
  const SourceFile& modern = sourceUnder(file, 0, buffers);
  if ((modern.sensitiveTo & rules) == 0) rules = 0;
  return rules == 0 ? modern : sourceUnder(file, rules, buffers);
}

}  // namespace includelens::scan

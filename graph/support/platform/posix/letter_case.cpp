// No call tells whether a volume ignores case, so each is tried once.
#include "graph/support/platform/posix/letter_case.hpp"

#include <algorithm>
#include <map>
#include <mutex>

#include "graph/support/paths.hpp"
#include "graph/support/platform/files.hpp"
#include "graph/support/words.hpp"

namespace includelens::platform {
namespace {

struct KnownCases {
  struct StoredName {
    FileStamp ofFolder;  ///< A rename changes it.
    std::string name;
  };

  std::mutex mutex;
  std::map<std::uint64_t, bool> ignoredByVolume;
  std::map<std::string, StoredName> byTypedPath;
};

/// It is never destroyed, since a worker may still be reading when the program exits.
KnownCases& knownCases() {
  static auto* const cases = new KnownCases;
  return *cases;
}

/// Returns nothing if no name in the folder can show it.
std::optional<bool> tryOtherCaseIn(const std::string& folder) {
  const std::vector<FolderItem> items = listFolder(folder).value_or(std::vector<FolderItem>());
  for (const FolderItem& item : items) {
    std::string other = item.name;
    const auto letter =
        std::ranges::find_if(other, [](char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; });
    if (letter == other.end()) continue;
    *letter ^= 0x20;
    if (std::ranges::binary_search(items, other, {}, &FolderItem::name)) return false;
    const bool isFound = ownKindOf(joinPath(folder, other)) != FileKind::missing;
    if (isFound || ownKindOf(joinPath(folder, item.name)) != FileKind::missing) return isFound;
  }
  return std::nullopt;
}

bool volumeIgnoresCase(const std::string& folder, std::uint64_t volume) {
  KnownCases& cases = knownCases();
  const std::scoped_lock lock(cases.mutex);
  if (const auto known = cases.ignoredByVolume.find(volume); known != cases.ignoredByVolume.end())
    return known->second;
  const std::optional<bool> ignores = tryOtherCaseIn(folder);
  if (ignores) cases.ignoredByVolume[volume] = *ignores;
  return ignores.value_or(false);
}

std::string storedNameOf(const std::string& path, const std::string& folder, const FileStamp& ofFolder) {
  KnownCases& cases = knownCases();
  const std::scoped_lock lock(cases.mutex);
  KnownCases::StoredName& stored = cases.byTypedPath[path];
  if (stored.ofFolder == ofFolder) return stored.name;
  stored = {ofFolder, std::string(baseNameOf(path))};
  const std::vector<FolderItem> items = listFolder(folder).value_or(std::vector<FolderItem>());
  if (std::ranges::binary_search(items, stored.name, {}, &FolderItem::name)) return stored.name;
  const std::string lower = inLowerCase(stored.name);
  const std::uint64_t inode = statusOf(path).stamp.inode;
  // Only the volume knows the case of letters beyond ASCII, and some volumes number each spelling anew.
  auto item = std::ranges::find(items, lower, [](const FolderItem& each) { return inLowerCase(each.name); });
  if (item == items.end()) {
    item = std::ranges::find(items, inode, [&](const FolderItem& each) {
      return statusOf(joinPath(folder, each.name)).stamp.inode;
    });
  }
  if (item == items.end()) {
    item = std::ranges::find(items, caselessKeyOf(stored.name),
                             [](const FolderItem& each) { return caselessKeyOf(each.name); });
  }
  if (item != items.end()) stored.name = item->name;
  return stored.name;
}

}  // namespace

bool ignoresCase(const std::string& folder) {
  return volumeIgnoresCase(folder, statusOf(folder).stamp.device);
}

std::string inStoredCase(std::string path) {
  if (isTopOfPath(path)) return path;
  const std::string folder(folderOf(path));
  const FileStamp ofFolder = statusOf(folder).stamp;
  if (!volumeIgnoresCase(folder, ofFolder.device)) return path;
  return joinPath(inStoredCase(folder), storedNameOf(path, folder, ofFolder));
}

}  // namespace includelens::platform

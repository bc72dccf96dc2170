#include "graph/support/platform/temporary_folder.hpp"

#include <algorithm>
#include <mutex>
#include <random>

#include <fmt/format.h>

#include "graph/support/input_error.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/platform/files.hpp"
#include "graph/support/platform/host.hpp"
#include "graph/support/platform/places.hpp"
#include "graph/support/platform/writing.hpp"

namespace includelens::platform {
namespace {

constexpr std::string_view folderPrefix = "includelens-";
constexpr std::size_t folderDigits = 8;
constexpr const char* lockSuffix = ".lock";

void requireMade(const std::string& path, std::error_code outcome) {
  if (!outcome) return;
  throw InputError(fmt::format("cannot make {}: {}; set {} to a writable folder", path, outcome.message(),
                               hasDrives ? "TMP" : "TMPDIR"));
}

std::string innerPath(std::string_view relative) {
  relative.remove_prefix(std::min(relative.find_first_not_of('/'), relative.size()));
  return normalPath(std::string("/").append(relative)).substr(1);
}

void removeTree(const std::string& folder) {
  for (const FolderItem& item : listFolder(folder).value_or(std::vector<FolderItem>())) {
    const std::string path = joinPath(folder, item.name);
    item.kind == FileKind::folder ? removeTree(path) : removeEntry(path);
  }
  removeEntry(folder);
}

void removeAbandonedFolders(const std::string& parent) {
  for (const FolderItem& item : listFolder(parent).value_or(std::vector<FolderItem>())) {
    const std::string name = item.name.substr(0, folderPrefix.size() + folderDigits);
    if (item.kind != FileKind::regular || !name.starts_with(folderPrefix) || item.name != name + lockSuffix)
      continue;
    const std::string folder = joinPath(parent, name);
    if (!isAbandoned(folder + lockSuffix)) continue;
    if (ownKindOf(folder) == FileKind::folder && belongsToThisUser(folder)) removeTree(folder);
    // A compiler that outlived its run may have written another file meanwhile.
    if (ownKindOf(folder) == FileKind::missing) removeEntry(folder + lockSuffix);
  }
}

}  // namespace

TemporaryFolder::TemporaryFolder() {
  const std::string parent = realPath(temporaryFolder());
  static std::once_flag hasTidied;
  std::call_once(hasTidied, removeAbandonedFolders, parent);
  const auto make = [&] {
    std::error_code outcome;
    do {
      path_ = joinPath(parent, fmt::format("{}{:0{}x}", folderPrefix, std::random_device()(), folderDigits));
      outcome = makePrivateFolder(path_);
    } while (outcome == std::errc::file_exists);
    requireMade(path_, outcome);
    lock_ = holdNewFile(path_ + lockSuffix);
  };
  remover_.emplace(make, [this] { remove(); });
}

TemporaryFolder::~TemporaryFolder() { remove(); }

void TemporaryFolder::remove() const {
  removeTree(path_);
  if (lock_) removeEntry(path_ + lockSuffix);
}

std::string TemporaryFolder::makeFolder(std::string_view relative) const {
  const std::string inner = innerPath(relative);
  std::string folder = path_;
  for (std::size_t end = 0; end < inner.size();) {
    end = std::min(inner.find('/', end + 1), inner.size());
    folder = joinPath(path_, inner.substr(0, end));
    const FileKind kind = ownKindOf(folder);
    if (kind == FileKind::folder) continue;
    if (kind == FileKind::link) removeEntry(folder);
    if (const std::error_code outcome = makePrivateFolder(folder); outcome != std::errc::file_exists)
      requireMade(folder, outcome);
  }
  return folder;
}

std::string TemporaryFolder::vacate(std::string_view relative) const {
  const std::string inner = innerPath(relative);
  std::string path = joinPath(makeFolder(folderOf(inner)), baseNameOf(inner));
  removeEntry(path);
  return path;
}

std::string TemporaryFolder::write(std::string_view relative, std::string_view contents) const {
  std::string path = vacate(relative);
  std::FILE* file = openNewFile(path);
  if (file == nullptr) requireMade(path, lastLibraryError());
  const bool whole = contents.empty() || std::fwrite(contents.data(), contents.size(), 1, file) == 1;
  if (std::fclose(file) != 0 || !whole) requireMade(path, lastLibraryError());
  return path;
}

std::string TemporaryFolder::link(std::string_view relative, const std::string& target) const {
  std::string path = vacate(relative);
  requireMade(path, makeLink(path, target));
  return path;
}

}  // namespace includelens::platform

#include "graph/support/platform/temporary_folder.hpp"

#include <algorithm>
#include <random>

#include <fmt/core.h>

#include "graph/support/input_error.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/platform/files.hpp"
#include "graph/support/platform/host.hpp"
#include "graph/support/platform/places.hpp"
#include "graph/support/platform/writing.hpp"

namespace includelens::platform {
namespace {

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

}  // namespace

TemporaryFolder::TemporaryFolder() {
  const std::string parent = realPath(temporaryFolder());
  const auto make = [&] {
    std::error_code outcome;
    do {
      path_ = joinPath(parent, fmt::format("includelens-{:08x}", std::random_device()()));
      outcome = makePrivateFolder(path_);
    } while (outcome == std::errc::file_exists);
    requireMade(path_, outcome);
  };
  remover_.emplace(make, [this] { removeTree(path_); });
}

TemporaryFolder::~TemporaryFolder() { removeTree(path_); }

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

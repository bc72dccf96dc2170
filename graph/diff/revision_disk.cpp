#include "graph/diff/revision_disk.hpp"

#include <algorithm>

#include "graph/support/input_error.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

std::string rebased(std::string_view path, const std::string& from, const std::string& to) {
  if (!isWithin(from, path)) return std::string(path);
  return path == from ? to : joinPath(to, displayPath(from, path));
}

bool holdsAnythingIn(const GitRevision::ByPath& paths, const std::string& folder) {
  const auto first = paths.lower_bound(joinPath(folder, ""));
  return first != paths.end() && isWithin(folder, first->first);
}

void addNamesIn(const GitRevision::ByPath& paths, const std::string& folder, std::set<std::string>& names) {
  const std::string inside = joinPath(folder, "");
  for (auto next = paths.lower_bound(inside); next != paths.end() && next->first.starts_with(inside);) {
    const std::string child = next->first.substr(0, next->first.find('/', inside.size()));
    names.insert(child.substr(inside.size()));
    // The character after the slash skips all that a subfolder holds.
    next = child == next->first ? std::next(next) : paths.lower_bound(child + char{'/' + 1});
  }
}

}  // namespace

RevisionDisk::RevisionDisk(const GitRevision& revision, std::string checkout, std::set<std::string> hidden)
    : revision_(revision),
      checkout_(std::move(checkout)),
      hidden_(std::move(hidden)),
      links_(revision.links()) {}

std::string RevisionDisk::inWorkingTree(std::string_view path) const {
  return rebased(path, checkout_, revision_.top());
}

std::string RevisionDisk::inCheckout(std::string_view path) const {
  return rebased(path, revision_.top(), checkout_);
}

void RevisionDisk::linkFolder(const std::string& folder, const std::string& earlierPlace) {
  if (!revisedKindOf(folder)) links_.emplace(folder, earlierPlace);
}

void RevisionDisk::prefetch(const std::vector<std::string>& paths, const TaskControl& control) const {
  std::vector<char> unchanged(paths.size());
  parallelFor(control, "Comparing", paths.size(), [&](std::size_t index, unsigned) {
    unchanged[index] = static_cast<char>(revision_.isUnchanged(paths[index]));
  });
  std::vector<std::string> changed;
  for (std::size_t index = 0; index < paths.size(); ++index) {
    if (unchanged[index] == 0) changed.push_back(paths[index]);
  }
  std::vector<std::string> contents = revision_.contentsOf(changed);

  const std::scoped_lock lock(mutex_);
  for (std::size_t index = 0; index < changed.size(); ++index) {
    // Only a filter could turn this pointer into the file.
    if (!contents[index].starts_with("version https://git-lfs"))
      earlierBytes_.emplace(changed[index], std::make_shared<const std::string>(std::move(contents[index])));
  }
  for (const std::string& path : paths) earlierBytes_.emplace(path, nullptr);
}

RevisionDisk::Bytes RevisionDisk::earlierBytesOf(const std::string& workingTreePath) const {
  std::unique_lock lock(mutex_);
  if (!earlierBytes_.contains(workingTreePath)) {
    lock.unlock();
    try {
      prefetch({workingTreePath}, {.jobs = 1});
      lock.lock();
    } catch (const InputError& error) {
      lock.lock();
      failure_ = error.what();
    }
  }
  return earlierBytes_[workingTreePath];
}

void RevisionDisk::throwIfGitFailed() const {
  const std::scoped_lock lock(mutex_);
  if (!failure_.empty()) throw InputError(failure_);
}

std::optional<FileKind> RevisionDisk::revisedKindOf(const std::string& path) const {
  if (isWithin(path, checkout_)) return FileKind::folder;
  if (!isWithin(checkout_, path)) return std::nullopt;
  const std::string tracked = inWorkingTree(path);
  if (links_.contains(tracked)) return FileKind::link;
  if (revision_.files().contains(tracked)) return FileKind::regular;
  if (holdsAnythingIn(revision_.files(), tracked) || holdsAnythingIn(revision_.links(), tracked))
    return FileKind::folder;
  // A new link may have taken the place of a folder above.
  for (std::string_view above = path; above.size() > checkout_.size(); above = folderOf(above)) {
    if (hidden_.contains(std::string(above))) return FileKind::missing;
  }
  return std::nullopt;
}

FileKind RevisionDisk::kindOf(const std::string& path) const {
  const std::optional<FileKind> revised = revisedKindOf(path);
  return revised ? *revised : platform::ownKindOf(path);
}

std::string RevisionDisk::realPath(const std::string& path) const {
  constexpr int maxLinks = 40;
  std::vector<std::string> pending;
  std::string real = "/";
  const auto follow = [&](const std::string& target) {
    const std::string_view root = rootOf(target);
    if (!root.empty()) real = inOwnSpelling(root);
    const std::vector<std::string_view> parts =
        fieldsOf(std::string_view(target).substr(root.size()), pathSeparators);
    for (std::size_t index = parts.size(); index-- > 0;) pending.emplace_back(parts[index]);
  };
  follow(path);
  for (int links = 0; !pending.empty();) {
    std::string next = normalPath(joinPath(real, pending.back()));
    pending.pop_back();
    if (kindOf(next) != FileKind::link || ++links > maxLinks) {
      real = std::move(next);
    } else {
      follow(revisedKindOf(next) ? links_.at(inWorkingTree(next)) : platform::targetOfLink(next));
    }
  }
  return real;
}

FileKind RevisionDisk::ownKindOf(const std::string& path) const {
  return kindOf(normalPath(joinPath(realPath(std::string(folderOf(path))), baseNameOf(path))));
}

FileStatus RevisionDisk::statusOf(const std::string& path) const {
  const std::string real = realPath(path);
  const std::optional<FileKind> kind = revisedKindOf(real);
  if (!kind) return platform::statusOf(real);
  if (kind != FileKind::regular) return {kind == FileKind::folder ? FileKind::folder : FileKind::missing};
  const Bytes earlier = earlierBytesOf(inWorkingTree(real));
  return earlier ? FileStatus{*kind, {.size = earlier->size()}} : platform::statusOf(inWorkingTree(real));
}

FileStamp RevisionDisk::readFileInto(const std::string& path, std::uint64_t maxBytes,
                                     std::string& bytes) const {
  const std::string real = realPath(path);
  const std::optional<FileKind> kind = revisedKindOf(real);
  if (!kind) return platform::readFileInto(real, maxBytes, bytes);
  if (kind != FileKind::regular) throw InputError("was not a file at the base revision");
  const Bytes earlier = earlierBytesOf(inWorkingTree(real));
  if (!earlier) return platform::readFileInto(inWorkingTree(real), maxBytes, bytes);
  if (earlier->size() > maxBytes) throw InputError("was too large at the base revision");
  bytes = *earlier;
  return {.size = bytes.size()};
}

std::optional<std::vector<FolderItem>> RevisionDisk::listFolder(const std::string& path) const {
  const std::string real = realPath(path);
  if (kindOf(real) != FileKind::folder) return std::nullopt;
  if (!isWithin(checkout_, real)) return platform::listFolder(real);
  std::set<std::string> names;
  for (const FolderItem& item : realFileSystem().itemsIn(real)) names.insert(item.name);
  addNamesIn(revision_.files(), inWorkingTree(real), names);
  addNamesIn(revision_.links(), inWorkingTree(real), names);
  std::vector<FolderItem> items;
  for (const std::string& name : names) {
    if (const FileKind kind = kindOf(joinPath(real, name)); kind != FileKind::missing)
      items.push_back({name, kind});
  }
  return items;
}

}  // namespace includelens

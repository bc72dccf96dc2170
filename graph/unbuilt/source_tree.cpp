#include "graph/unbuilt/source_tree.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "graph/model/file_kinds.hpp"
#include "graph/support/sorted.hpp"
#include "graph/support/words.hpp"
#include "graph/unbuilt/git/repository_rules.hpp"

namespace includelens {

/// The rules that are in force in a folder.
struct IgnoreScope {
  std::shared_ptr<const RepositoryRules> repository;
  std::shared_ptr<const IgnoreRules> patterns;
  bool isIgnored = false;  ///< An ignored folder is listed only for the sake of its tracked files.

  bool ignores(std::string_view path, bool isFolder) const {
    return isIgnored || (patterns && patterns->ignores(path, isFolder, repository->ignoresCase()));
  }
};

struct SourceTree::Folder {
  std::string path;
  FileStamp stamp;
  FileStamp ignoreStamp;  ///< The stamp of its .gitignore, if it has one.
  /// Only the root and the top of a nested repository have these.
  std::shared_ptr<const RepositoryRules> repository;
  IgnoreScope scope;
  std::vector<std::string> sources;
  std::vector<std::shared_ptr<const Folder>> folders;  ///< Sorted.
  bool hasTemplates = false;

  void visit(const std::function<void(const Folder&)>& body) const {
    body(*this);
    for (const auto& folder : folders) folder->visit(body);
  }
  std::shared_ptr<const Folder> child(const std::string& childPath) const {
    const auto found = std::ranges::lower_bound(folders, childPath, {}, &Folder::path);
    return found != folders.end() && (*found)->path == childPath ? *found : nullptr;
  }
};

namespace {

using Folder = SourceTree::Folder;

constexpr std::size_t maxListedFolders = 200'000;
constexpr std::uint64_t maxIgnoreFileBytes = 1 << 20;

/// Returns a path in each folder whose repository's files have changed, so that it is listed again.
std::vector<std::string> changedRepositoriesIn(const Folder& top) {
  std::vector<std::string> changed;
  top.visit([&](const Folder& folder) {
    if (folder.repository && folder.repository->files().haveChanged())
      changed.push_back(joinPath(folder.path, ".git"));
  });
  return changed;
}

class TreeLister {
public:
  TreeLister(const FileSystem& disk, std::vector<std::string> changed, const TaskControl& control)
      : disk_(disk), changed_(std::move(changed)), control_(control) {
    std::ranges::sort(changed_);
  }

  std::shared_ptr<const Folder> listTop(const std::string& root, std::shared_ptr<const Folder> earlier) {
    return list(root, {}, std::move(earlier));
  }
  bool gaveUp() const { return listed_ > maxListedFolders; }

private:
  std::shared_ptr<const Folder> list(const std::string& path, IgnoreScope scope,
                                     std::shared_ptr<const Folder> earlier) {
    if (std::ranges::binary_search(changed_, path)) earlier = nullptr;
    if (earlier && !hasChangeBeneath(path)) return earlier;
    control_.throwIfCancelled();
    auto folder = std::make_shared<Folder>(Folder{.path = path, .stamp = disk_.statusOf(path).stamp});
    const auto items = disk_.itemsIn(path);
    const auto kindOf = [&](std::string_view name) {
      const auto item = std::ranges::find(items, name, &FolderItem::name);
      return item != items.end() ? item->kind : FileKind::missing;
    };
    // The rules of an outer repository stop at a nested one.
    if (scope.repository == nullptr || kindOf(".git") != FileKind::missing) {
      folder->repository = repositoryRulesOf(path, earlier.get());
      scope = {folder->repository, folder->repository->patterns()};
    }
    if (kindOf(".gitignore") == FileKind::regular) {
      const std::string file = joinPath(path, ".gitignore");
      folder->ignoreStamp = disk_.statusOf(file).stamp;
      scope.patterns = std::make_shared<IgnoreRules>(path, disk_.readTextOrEmpty(file, maxIgnoreFileBytes),
                                                     scope.patterns);
    }
    folder->scope = scope;
    if (earlier && !haveSameRules(*earlier, *folder)) earlier = nullptr;

    for (const FolderItem& item : items) {
      const bool isFolder = item.kind == FileKind::folder;
      folder->hasTemplates = folder->hasTemplates || hasTemplateName(item.name);
      const std::string itemPath = joinPath(path, item.name);
      if (!isWanted(item, itemPath)) continue;
      const bool isIgnored = scope.ignores(itemPath, isFolder);
      if (isIgnored && !scope.repository->tracks(itemPath)) continue;
      if (!isFolder) {
        folder->sources.push_back(item.name);
      } else if (++listed_ <= maxListedFolders) {
        folder->folders.push_back(list(itemPath, {scope.repository, scope.patterns, isIgnored},
                                       earlier ? earlier->child(itemPath) : nullptr));
      }
    }
    return folder;
  }

  std::shared_ptr<const RepositoryRules> repositoryRulesOf(const std::string& path,
                                                           const Folder* earlier) const {
    const bool isCurrent = earlier != nullptr && earlier->repository &&
                           earlier->repository->startsAt(path) == disk_.exists(joinPath(path, ".git")) &&
                           !std::ranges::binary_search(changed_, joinPath(path, ".git"));
    return isCurrent ? earlier->repository : std::make_shared<RepositoryRules>(disk_, path);
  }

  static bool haveSameRules(const Folder& left, const Folder& right) {
    return left.ignoreStamp == right.ignoreStamp &&
           (left.repository == right.repository ||
            (left.repository && right.repository && left.repository->saysTheSameAs(*right.repository)));
  }

  static bool isWanted(const FolderItem& item, std::string_view path) {
    if (item.name.starts_with('.')) return false;
    if (item.kind == FileKind::folder) return item.name != "CMakeFiles" && item.name != "node_modules";
    return item.kind == FileKind::regular && looksLikeCode(path);
  }

  bool hasChangeBeneath(const std::string& path) const {
    const std::string prefix = joinPath(path, "");
    const auto next = std::ranges::lower_bound(changed_, prefix);
    return next != changed_.end() && next->starts_with(prefix);
  }

  const FileSystem& disk_;
  std::vector<std::string> changed_;
  const TaskControl& control_;
  std::size_t listed_ = 0;
};

bool haveSameNames(const std::shared_ptr<const Folder>& left, const std::shared_ptr<const Folder>& right) {
  return left == right || (left->path == right->path && left->sources == right->sources &&
                           std::ranges::equal(left->folders, right->folders, haveSameNames));
}

}  // namespace

bool hasTemplateName(std::string_view name) {
  const std::string_view extension = extensionOf(name);
  const bool isTemplate =
      extension == ".in" || extension == ".cmake" || extension == ".cmakein" || extension == ".meson";
  return isTemplate && looksLikeCode(name.substr(0, name.size() - extension.size()));
}

SourceTree::SourceTree(const FileSystem& disk, std::shared_ptr<const Folder> top,
                       std::vector<Problem> problems)
    : disk_(disk), top_(std::move(top)), problems_(std::move(problems)) {
  if (!top_) return;
  top_->visit([&](const Folder& folder) {
    folders_.push_back(folder.path);
    for (const std::string& name : folder.sources) files_.push_back(joinPath(folder.path, name));
  });
  std::ranges::sort(folders_);
  std::ranges::sort(files_);
  bySuffix_ = SuffixIndex(files_);
}

std::shared_ptr<const SourceTree> SourceTree::list(const FileSystem& disk, const std::string& root,
                                                   const TaskControl& control) {
  TreeLister lister(disk, {}, control);
  auto top = root.empty() ? nullptr : lister.listTop(root, nullptr);
  std::vector<Problem> problems;
  if (lister.gaveUp()) {
    problems.push_back(
        {root, 0,
         fmt::format("only the first {} folders are indexed by text; choose a smaller root, or "
                     "list what is not source in .gitignore",
                     maxListedFolders)});
  }
  return std::make_shared<SourceTree>(disk, std::move(top), std::move(problems));
}

std::shared_ptr<const SourceTree> SourceTree::updated(std::vector<std::string> changedOnDisk,
                                                      const TaskControl& control) const {
  const std::shared_ptr<const Folder> earlier = currentTop();
  if (!earlier || changedOnDisk.empty()) return nullptr;
  append(changedOnDisk, changedRepositoriesIn(*earlier));
  auto top = TreeLister(disk_, std::move(changedOnDisk), control).listTop(earlier->path, earlier);
  if (!haveSameNames(top, earlier)) return std::make_shared<SourceTree>(disk_, std::move(top), problems_);
  const std::scoped_lock lock(topMutex_);
  top_ = std::move(top);
  return nullptr;
}

std::shared_ptr<const Folder> SourceTree::currentTop() const {
  const std::scoped_lock lock(topMutex_);
  return top_;
}

std::vector<std::string> SourceTree::foldersWithTemplates() const {
  std::vector<std::string> paths;
  if (const std::shared_ptr<const Folder> top = currentTop()) {
    top->visit([&](const Folder& folder) {
      if (folder.hasTemplates) paths.push_back(folder.path);
    });
  }
  return paths;
}

std::vector<std::string> SourceTree::ruleFiles() const {
  std::vector<std::string> paths;
  const std::shared_ptr<const Folder> top = currentTop();
  if (!top) return paths;
  top->visit([&](const Folder& folder) {
    if (!folder.repository) return;
    for (const auto& [path, stamp] : folder.repository->files().stamps()) paths.push_back(path);
  });
  return sortedUnique(std::move(paths));
}

std::vector<std::string> SourceTree::findChangesOnDisk(const FolderFilter& suspect) const {
  const std::shared_ptr<const Folder> top = currentTop();
  if (!top) return {};
  std::vector<std::string> touched = changedRepositoriesIn(*top);
  top->visit([&](const Folder& folder) {
    if (!suspect(folder.path)) return;
    const std::string ignoreFile = joinPath(folder.path, ".gitignore");
    if (disk_.statusOf(folder.path).stamp != folder.stamp ||
        (folder.ignoreStamp != FileStamp() && disk_.statusOf(ignoreFile).stamp != folder.ignoreStamp)) {
      touched.push_back(ignoreFile);  // A change to any name in a folder makes `updated` list it again.
    }
  });
  std::vector<std::string> changes;
  if (const auto now = updated(std::move(touched), {})) {
    std::ranges::set_symmetric_difference(files_, now->files_, std::back_inserter(changes));
    std::ranges::set_symmetric_difference(folders_, now->folders_, std::back_inserter(changes));
  }
  return changes;
}

bool SourceTree::isIgnored(std::string_view path) const {
  std::shared_ptr<const Folder> folder = currentTop();
  if (!folder || !isWithin(folder->path, path) || contains(path)) return false;
  std::string inner = folder->path;
  for (const std::string_view name : fieldsOf(path.substr(inner.size()), "/")) {
    inner = joinPath(inner, name);
    if (auto listed = folder->child(inner)) {
      folder = std::move(listed);
    } else if (folder->scope.ignores(inner, inner != path)) {
      return !folder->scope.repository->tracks(path);
    }
  }
  return false;
}

bool SourceTree::contains(std::string_view path) const {
  return std::binary_search(files_.begin(), files_.end(), path);
}

}  // namespace includelens

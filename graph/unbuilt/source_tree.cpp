#include "graph/unbuilt/source_tree.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "graph/git/ignored_files.hpp"
#include "graph/model/file_kinds.hpp"
#include "graph/support/sorted.hpp"
#include "graph/support/words.hpp"

namespace includelens {

struct SourceTree::Folder {
  std::string path;
  FileStamp stamp;
  FileStamp ignoreStamp;  ///< The stamp of its .gitignore, if it has one.
  /// The rules that start here: at the top of a repository, or else at the first .gitignore file.
  std::shared_ptr<const IgnoredFiles> ignored;
  std::vector<std::string> sources;
  std::vector<std::shared_ptr<const Folder>> folders;  ///< Sorted.
  bool hasTemplates = false;
  std::vector<Problem> ruleProblems;  ///< They include those of the folders below.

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

/// Returns a path in each folder whose repository's files have changed, so that it is listed again.
std::vector<std::string> changedRepositoriesIn(const Folder& top) {
  std::vector<std::string> changed;
  top.visit([&](const Folder& folder) {
    if (folder.ignored && folder.ignored->haveRulesChanged())
      changed.push_back(joinPath(folder.path, ".git"));
  });
  return changed;
}

class TreeLister {
public:
  /// Unless it `asksGitAgain`, it takes git's earlier answers, which may not cover the new files.
  TreeLister(const FileSystem& disk, const std::vector<std::string>& untrustedFolders,
             std::span<const std::string> changed, bool asksGitAgain, const TaskControl& control)
      : disk_(disk),
        untrustedFolders_(untrustedFolders),
        changed_(changed.begin(), changed.end()),
        asksGitAgain_(asksGitAgain),
        control_(control) {}

  /// `ignored` has the rules of the folders above, if there are any.
  std::shared_ptr<const Folder> list(const std::string& path, const IgnoredFiles* ignored,
                                     std::shared_ptr<const Folder> earlier) {
    if (changed_.contains(path)) earlier = nullptr;
    if (earlier && !hasChangeBeneath(path)) return earlier;
    control_.throwIfCancelled();

    auto folder = std::make_shared<Folder>(Folder{.path = path, .stamp = disk_.statusOf(path).stamp});
    const auto items = disk_.itemsIn(path);
    const auto has = [&](std::string_view name) {
      return std::ranges::count(items, name, &FolderItem::name) > 0;
    };
    if (has(".gitignore")) folder->ignoreStamp = disk_.statusOf(joinPath(path, ".gitignore")).stamp;
    const bool startsRules = has(".git") || (ignored == nullptr && has(".gitignore")) ||
                             (listed_ == 0 && !repositoryTopOf(disk_, path).empty());
    if (earlier && startsRules != (earlier->ignored != nullptr)) earlier = nullptr;
    if (startsRules) {
      folder->ignored = ignoredIn(path, earlier ? earlier->ignored : nullptr);
      ignored = folder->ignored.get();
      if (ignored->problem()) folder->ruleProblems.push_back(*ignored->problem());
    }

    for (const FolderItem& item : items) {
      const bool isFolder = item.kind == FileKind::folder;
      folder->hasTemplates = folder->hasTemplates || hasTemplateName(item.name);
      const std::string itemPath = joinPath(path, item.name);
      if (!isWanted(item, itemPath) ||
          (ignored != nullptr && ignored->has(isFolder ? itemPath + '/' : itemPath)))
        continue;
      if (!isFolder) {
        folder->sources.push_back(item.name);
      } else if (++listed_ <= maxListedFolders) {
        folder->folders.push_back(list(itemPath, ignored, earlier ? earlier->child(itemPath) : nullptr));
        append(folder->ruleProblems, folder->folders.back()->ruleProblems);
      }
    }
    return folder;
  }

  bool gaveUp() const { return listed_ > maxListedFolders; }

private:
  /// What git now judges otherwise counts as changed.
  std::shared_ptr<const IgnoredFiles> ignoredIn(const std::string& path,
                                                std::shared_ptr<const IgnoredFiles> earlier) {
    if (earlier && !asksGitAgain_) return earlier;
    auto ignored = std::make_shared<const IgnoredFiles>(path, untrustedFolders_, control_.stop);
    if (earlier)
      std::ranges::set_symmetric_difference(earlier->paths(), ignored->paths(),
                                            std::inserter(changed_, changed_.end()));
    return ignored;
  }

  static bool isWanted(const FolderItem& item, std::string_view path) {
    if (item.name.starts_with('.')) return false;
    if (item.kind == FileKind::folder) return item.name != "CMakeFiles" && item.name != "node_modules";
    return item.kind == FileKind::regular && looksLikeCode(path);
  }

  bool hasChangeBeneath(const std::string& path) const {
    const std::string prefix = joinPath(path, "");
    const auto next = changed_.lower_bound(prefix);
    return next != changed_.end() && next->starts_with(prefix);
  }

  const FileSystem& disk_;
  const std::vector<std::string>& untrustedFolders_;
  std::set<std::string> changed_;
  bool asksGitAgain_;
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

SourceTree::SourceTree(const FileSystem& disk, std::vector<std::string> untrustedFolders,
                       std::shared_ptr<const Folder> top, std::vector<Problem> problems)
    : disk_(disk),
      untrustedFolders_(std::move(untrustedFolders)),
      top_(std::move(top)),
      problems_(std::move(problems)) {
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
                                                   std::vector<std::string> untrustedFolders,
                                                   const TaskControl& control) {
  untrustedFolders.push_back(root);
  TreeLister lister(disk, untrustedFolders, {}, true, control);
  auto top = root.empty() ? nullptr : lister.list(root, nullptr, nullptr);
  std::vector<Problem> problems;
  if (lister.gaveUp()) {
    problems.push_back(
        {root, 0,
         fmt::format("only the first {} folders are indexed by text; choose a smaller root, or "
                     "list what is not source in .gitignore",
                     maxListedFolders)});
  }
  return std::make_shared<SourceTree>(disk, std::move(untrustedFolders), std::move(top), std::move(problems));
}

std::shared_ptr<const SourceTree> SourceTree::updated(std::vector<std::string> changedOnDisk,
                                                      const TaskControl& control) const {
  const std::shared_ptr<const Folder> earlier = currentTop();
  if (!earlier || changedOnDisk.empty()) return nullptr;
  append(changedOnDisk, changedRepositoriesIn(*earlier));
  const auto listAgain = [&](bool asksGit) {
    return TreeLister(disk_, untrustedFolders_, changedOnDisk, asksGit, control)
        .list(earlier->path, nullptr, earlier);
  };
  // Git walks the whole repository, which saving a file must not wait for.
  const bool asksGit = mayBeAheadOfGit_ || std::ranges::any_of(changedOnDisk, [](const std::string& path) {
                         return isAmong(baseNameOf(path), ".git .gitignore");
                       });
  auto top = listAgain(asksGit);
  if (!asksGit && !haveSameNames(top, earlier)) top = listAgain(true);
  if (!haveSameNames(top, earlier))
    return std::make_shared<SourceTree>(disk_, untrustedFolders_, std::move(top), problems_);
  const std::scoped_lock lock(topMutex_);
  top_ = std::move(top);
  mayBeAheadOfGit_ = false;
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

std::vector<Problem> SourceTree::problems() const {
  std::vector<Problem> problems = problems_;
  if (const std::shared_ptr<const Folder> top = currentTop()) append(problems, top->ruleProblems);
  return problems;
}

std::vector<std::string> SourceTree::ruleFiles() const {
  std::vector<std::string> paths;
  const std::shared_ptr<const Folder> top = currentTop();
  if (!top) return paths;
  top->visit([&](const Folder& folder) {
    if (!folder.ignored) return;
    for (const auto& [path, stamp] : folder.ignored->ruleFiles()) paths.push_back(path);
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

bool SourceTree::contains(std::string_view path) const {
  return std::binary_search(files_.begin(), files_.end(), path);
}

}  // namespace includelens

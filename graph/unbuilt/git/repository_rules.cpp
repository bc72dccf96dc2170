#include "graph/unbuilt/git/repository_rules.hpp"

#include <algorithm>

#include "graph/support/paths.hpp"
#include "graph/unbuilt/git/git_config.hpp"
#include "graph/unbuilt/git/git_index.hpp"

namespace includelens {
namespace {

/// In a linked worktree or a submodule, `.git` is a file that names the folder.
GitFolders gitFoldersOf(GitFiles& files, const std::string& top) {
  const auto folderNamedIn = [&](const std::string& file, std::string_view prefix) {
    const std::string text = files.text(file);
    const std::string line = text.substr(0, text.find_first_of("\r\n"));
    const std::string name = line.starts_with(prefix) ? line.substr(prefix.size()) : "";
    return name.empty() ? "" : files.disk().realPath(joinPath(folderOf(file), name));
  };
  const std::string entry = joinPath(top, ".git");
  std::string own = files.disk().isFolder(entry) ? "" : folderNamedIn(entry, "gitdir: ");
  if (own.empty()) own = files.disk().realPath(entry);
  const std::string common = folderNamedIn(joinPath(own, "commondir"), "");
  return {top, own, common.empty() ? own : common};
}

}  // namespace

std::string repositoryTopOf(const FileSystem& disk, std::string folder) {
  while (disk.ownKindOf(joinPath(folder, ".git")) == FileKind::missing) {
    if (isTopOfPath(folder)) return {};
    folder.resize(folderOf(folder).size());
  }
  return folder;
}

RepositoryRules::RepositoryRules(const FileSystem& disk, const std::string& folder)
    : files_(disk), top_(repositoryTopOf(disk, folder)) {
  if (top_.empty()) return;
  std::vector<std::string> way{folder};  // It leads up to the top of the repository.
  while (way.back() != top_) way.emplace_back(std::string(folderOf(way.back())));
  const GitFolders folders = gitFoldersOf(files_, top_);
  const GitConfig config = readGitConfig(files_, folders);
  ignoresCase_ = config.ignoresCase;
  if (!config.excludesFile.empty()) addPatterns(top_, config.excludesFile);
  addPatterns(top_, joinPath(folders.common, "info/exclude"));
  for (std::size_t level = way.size() - 1; level > 0; --level) {
    const std::string file = joinPath(way[level], ".gitignore");
    if (disk.ownKindOf(file) != FileKind::link) addPatterns(way[level], file);
    if (patterns_->ignores(way[level - 1], true, ignoresCase_)) {
      patterns_ = nullptr;
      break;
    }
  }
  tracked_ = trackedCodeOf(files_, folders.own, config.idBytes);
}

void RepositoryRules::addPatterns(const std::string& folder, const std::string& file) {
  texts_.push_back(files_.text(file));
  patterns_ = std::make_shared<IgnoreRules>(folder, texts_.back(), patterns_);
}

bool RepositoryRules::tracks(std::string_view path) const {
  const std::string name(displayPath(top_, path));
  const auto inside = std::ranges::lower_bound(tracked_, name + '/');
  return std::ranges::binary_search(tracked_, name) || (inside != tracked_.end() && isWithin(name, *inside));
}

bool RepositoryRules::saysTheSameAs(const RepositoryRules& other) const {
  return top_ == other.top_ && ignoresCase_ == other.ignoresCase_ && texts_ == other.texts_ &&
         tracked_ == other.tracked_;
}

}  // namespace includelens

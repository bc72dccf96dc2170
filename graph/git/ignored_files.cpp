#include "graph/git/ignored_files.hpp"

#include <algorithm>

#include "graph/git/git_repository.hpp"
#include "graph/support/input_error.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/platform/places.hpp"
#include "graph/support/platform/temporary_folder.hpp"
#include "graph/support/words.hpp"

namespace includelens {

std::string repositoryTopOf(const FileSystem& disk, std::string folder) {
  while (disk.ownKindOf(joinPath(folder, ".git")) == FileKind::missing) {
    if (isTopOfPath(folder)) return {};
    folder.resize(folderOf(folder).size());
  }
  return folder;
}

IgnoredFiles::IgnoredFiles(const std::string& folder, const std::vector<std::string>& untrustedFolders,
                           const std::stop_token& stop) {
  const auto succeeds = [&](const auto& ask) {
    try {
      return ask();
    } catch (const InputError& error) {
      problem_ = {folder, 0, std::string("git's rules for ignored files do not all apply: ") + error.what()};
      return false;
    }
  };
  if (!repositoryTopOf(realFileSystem(), folder).empty() &&
      succeeds([&] { return askRepository(folder, GitRepository(folder, untrustedFolders, stop)); }))
    return;
  succeeds([&] {
    const platform::TemporaryFolder empty;
    list(folder, GitRepository(folder, untrustedFolders, stop, empty));
    return true;
  });
}

/// Returns false if the repository ignores the folder itself.
bool IgnoredFiles::askRepository(const std::string& folder, const GitRepository& git) {
  noteRuleFiles(folder, git);
  if (folder != git.top() && git.run({"check-ignore", "--quiet", "--no-index", "--", folder}).succeeded())
    return false;
  list(folder, git);
  return true;
}

void IgnoredFiles::noteRuleFiles(const std::string& folder, const GitRepository& git) {
  const std::string home = platform::homeFolder();
  const auto note = [&](std::string_view from, std::string_view name) {
    const std::string path = name.starts_with("~/") ? joinPath(home, name.substr(2)) : joinPath(from, name);
    const FileStatus status = realFileSystem().statusOf(path);
    // Users turn a file off by naming /dev/null.
    if (!name.empty() && isAbsolutePath(path) && status.kind != FileKind::other)
      ruleFiles_.emplace(path, status.stamp);
  };
  const std::string own =
      git.outputOf({"rev-parse", "--git-path", "index", "--git-path", "info/exclude", "--git-path", "HEAD"});
  for (const std::string_view name : fieldsOf(own, "\n")) note(git.top(), name);
  for (std::string_view above = folder; above.size() > git.top().size();)
    note(above = folderOf(above), ".gitignore");

  // Git names only the files of settings that hold some, and the user may yet make these.
  const std::string userFolder =
      platform::environmentVariable("XDG_CONFIG_HOME").value_or(joinPath(home, ".config"));
  note(userFolder, "git/config");
  note(userFolder, "git/ignore");
  note(home, ".gitconfig");

  // Each setting is `file:PATH`, and then its key and its value on a line each.
  const std::string settings = git.outputOf({"config", "--list", "--show-origin", "-z"});
  const std::vector<std::string_view> fields = fieldsOf(settings, nulSeparator);
  for (std::size_t at = 0; at + 1 < fields.size(); at += 2) {
    if (!fields[at].starts_with("file:")) continue;
    const std::string origin = joinPath(git.top(), fields[at].substr(fields[at].find(':') + 1));
    const std::string_view key = fields[at + 1].substr(0, fields[at + 1].find('\n'));
    const std::string_view value = fields[at + 1].substr(std::min(key.size() + 1, fields[at + 1].size()));
    note({}, origin);
    if (key == "core.excludesfile") note(git.top(), value);
    if (key.starts_with("include") && key.ends_with(".path")) note(folderOf(origin), value);
  }
}

void IgnoredFiles::list(const std::string& folder, const GitRepository& git) {
  const std::string listing = git.outputOf(
      {"-C", folder, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"});
  const std::vector<std::string_view> names = fieldsOf(listing, nulSeparator);
  for (auto name = names.begin(); name != names.end(); ++name) {
    // A folder that no rule matches is listed too if all that it holds is ignored, and then that follows.
    const bool onlyHoldsIgnored =
        name->ends_with('/') && name + 1 != names.end() && name[1].starts_with(*name);
    if (!onlyHoldsIgnored) paths_.insert(joinPath(folder, "").append(*name));
  }
}

bool IgnoredFiles::has(std::string_view file) const {
  const auto after = paths_.upper_bound(file);
  if (after == paths_.begin()) return false;
  const std::string& nearest = *std::prev(after);
  return nearest == file || (nearest.ends_with('/') && file.starts_with(nearest));
}

bool IgnoredFiles::haveRulesChanged() const {
  return std::ranges::any_of(ruleFiles_, [](const auto& file) {
    return realFileSystem().statusOf(file.first).stamp != file.second;
  });
}

}  // namespace includelens

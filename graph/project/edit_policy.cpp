#include "graph/project/edit_policy.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "graph/build/database/installed_files.hpp"
#include "graph/project/setting_tables.hpp"
#include "graph/unbuilt/source_tree.hpp"

namespace includelens {
namespace {

/// A folder counts even if it is empty, as a submodule is until it is fetched.
bool matchesSomeFile(const Snapshot& snapshot, const SourceTree& tree, std::string_view pattern) {
  const FilePatterns one{{std::string(pattern.substr(pattern.starts_with('!') ? 1 : 0))}};
  const auto matches = [&](const std::string& path) {
    return isWithin(snapshot.root(), path) && one.matches(snapshot.shownPath(path));
  };
  const std::string named = joinPath(snapshot.root(), one.patterns[0]);
  const Scan& scan = snapshot.requireScan();
  return (snapshot.disk().exists(named) && matches(snapshot.disk().realPath(named))) ||
         std::ranges::any_of(tree.files(), matches) ||
         std::ranges::any_of(scan.files(), [&](FileId file) { return matches(scan.pathOf(file)); });
}

}  // namespace

EditPolicy::EditPolicy(const Snapshot& snapshot, const TaskControl& control)
    : snapshot_(snapshot),
      tree_(snapshot.sourceTree(control)),
      stop_(control.stop),
      installed_(installedPathsOf(snapshot.disk(), snapshot.requireScan().database(), snapshot.root())) {
  const AdviceSettings& settings = snapshot.settingTables().advice;
  std::vector<Problem> problems = snapshot.settingTables().adviceProblems;
  for (const std::string& pattern : settings.ignore.patterns) {
    if (matchesSomeFile(snapshot, tree_, pattern)) continue;
    problems.push_back(
        {.line = settings.ignoreLine,
         .message = fmt::format(
             "the pattern '{}' of 'ignore' matches no file; write it from the root, with forward slashes",
             pattern)});
  }
  if (problems.empty()) return;
  throw InputError(fmt::format("{}:{}: {}. Until that is mended, it is unknown which files may be edited.",
                               projectFileName, problems[0].line, problems[0].message));
}

bool EditPolicy::isIgnoredByGit(const std::string& path) {
  if (tree_.contains(path)) return false;
  // The tree leaves out more than git does, and follows no changes to that.
  std::vector<std::string> untrusted = snapshot_.options().untrustedFolders;
  untrusted.push_back(snapshot_.root());
  for (std::string_view inner = path; inner != snapshot_.root();) {
    std::string top = repositoryTopOf(snapshot_.disk(), std::string(folderOf(inner)));
    if (!isWithin(snapshot_.root(), top)) top = snapshot_.root();
    const auto& [folder, ignored] = *ignored_.try_emplace(top, top, untrusted, stop_).first;
    if (ignored.has(path)) return true;
    inner = folder;
  }
  return false;
}

bool EditPolicy::isPublic(const std::string& header) const {
  return isPublicHeader(snapshot_, installed_, header);
}

bool isPublicHeader(const Snapshot& snapshot, std::span<const std::string> installed,
                    const std::string& header) {
  return snapshot.settingTables().advice.publicHeaders.matches(snapshot.shownPath(header),
                                                               isWithinAny(installed, header));
}

}  // namespace includelens

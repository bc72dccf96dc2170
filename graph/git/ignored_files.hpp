// What git ignores in a folder and below it, down to the next nested repository.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "graph/model/file_system.hpp"
#include "graph/model/problem.hpp"

namespace includelens {

class GitRepository;

/// The top folder of the nearest repository at or above `folder`, or an empty string if there is none.
std::string repositoryTopOf(const FileSystem& disk, std::string folder);

/// It is git's answer at one moment, and never changes.
class IgnoredFiles {
public:
  /// Only the .gitignore files within `folder` apply if it lies in no repository that git accepts, or in one
  /// that ignores it: the user has chosen to open it all the same. Without git, nothing is ignored.
  IgnoredFiles(const std::string& folder, const std::vector<std::string>& untrustedFolders,
               const std::stop_token& stop);

  /// These are absolute paths. A folder's ends in a slash, and stands for all that it holds.
  const std::set<std::string, std::less<>>& paths() const { return paths_; }
  /// Whether the file, or a folder above it, is ignored. A tracked file never is.
  bool has(std::string_view file) const;
  /// The files that the answer depends on, whether or not they exist, but for the folder's .gitignore files.
  const std::map<std::string, FileStamp>& ruleFiles() const { return ruleFiles_; }
  bool haveRulesChanged() const;
  /// It says why some of git's rules could not be applied.
  const std::optional<Problem>& problem() const { return problem_; }

private:
  bool askRepository(const std::string& folder, const GitRepository& git);
  void noteRuleFiles(const std::string& folder, const GitRepository& git);
  void list(const std::string& folder, const GitRepository& git);

  std::set<std::string, std::less<>> paths_;
  std::map<std::string, FileStamp> ruleFiles_;
  std::optional<Problem> problem_;
};

}  // namespace includelens

// What a git repository says of a folder's contents, apart from the .gitignore files in it and below it. Git
// is not run, since a repository's settings can make it run other programs. Immutable.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "graph/unbuilt/git/git_files.hpp"
#include "graph/unbuilt/git/ignore_rules.hpp"

namespace includelens {

/// The top folder of the nearest repository at or above `folder`, or an empty string if there is none.
std::string repositoryTopOf(const FileSystem& disk, std::string folder);

class RepositoryRules {
public:
  /// Reads the rules of the nearest repository at or above `folder`. There are none outside a repository, nor
  /// if it ignores `folder` itself, which the user has chosen to open all the same.
  RepositoryRules(const FileSystem& disk, const std::string& folder);

  /// It may be null.
  const std::shared_ptr<const IgnoreRules>& patterns() const { return patterns_; }
  bool startsAt(std::string_view folder) const { return top_ == folder; }
  bool ignoresCase() const { return ignoresCase_; }
  /// Whether git tracks this C or C++ file, or any such file in this folder. No pattern hides those.
  bool tracks(std::string_view path) const;

  const GitFiles& files() const { return files_; }
  bool saysTheSameAs(const RepositoryRules& other) const;

private:
  void addPatterns(const std::string& folder, const std::string& file);

  GitFiles files_;
  std::string top_;
  bool ignoresCase_ = false;
  std::vector<std::string> texts_;  ///< `patterns_` was made from these.
  std::shared_ptr<const IgnoreRules> patterns_;
  std::vector<std::string> tracked_;
};

}  // namespace includelens

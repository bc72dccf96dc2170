// The patterns of .gitignore files, applied without running git.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "graph/model/file_system.hpp"

namespace includelens {

/// The rules of one folder, which override those of the folders above it.
class IgnoreRules {
public:
  IgnoreRules(std::string folder, std::string_view text, std::shared_ptr<const IgnoreRules> outer);

  /// `outer`, with the rules of `file` for `folder` on top, if that can be read.
  static std::shared_ptr<const IgnoreRules> extend(const FileSystem& disk,
                                                   std::shared_ptr<const IgnoreRules> outer,
                                                   const std::string& folder, const std::string& file);
  /// What the enclosing repository says of `root`'s contents, before `root`'s own .gitignore. Null if there
  /// is nothing, or if it ignores `root` itself, which the user has chosen to open all the same.
  static std::shared_ptr<const IgnoreRules> inheritedBy(const FileSystem& disk, const std::string& root);

  /// `path` is absolute, and the folders on the way to it are taken not to be ignored.
  bool ignores(std::string_view path, bool isFolder) const;

private:
  struct Pattern {
    std::vector<std::string> parts;  ///< Between slashes.
    bool anchored = false;           ///< Else its one part matches a name at any depth.
    bool foldersOnly = false;
    bool negated = false;
  };
  void add(std::string_view line);

  std::string folder_;
  std::vector<Pattern> patterns_;
  std::shared_ptr<const IgnoreRules> outer_;
};

}  // namespace includelens

// The patterns of .gitignore files, applied without running git.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace includelens {

/// The rules of one folder, which override those of the folders above it.
class IgnoreRules {
public:
  IgnoreRules(std::string folder, std::string_view text, std::shared_ptr<const IgnoreRules> outer);

  /// `path` is absolute, and the folders on the way to it are taken not to be ignored.
  bool ignores(std::string_view path, bool isFolder, bool ignoresCase) const;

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

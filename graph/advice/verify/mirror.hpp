// A view of the project with some edits made, which any compiler can read. It is a temporary folder with
// copies of the files that were scanned and links to the rest, so nothing is written to the project or its
// build.
//
// `#line` directives in the copies keep `__LINE__` and `__FILE__` the same with and without the edits.
#pragma once

#include <set>
#include <span>
#include <string>

#include "graph/advice/plan/advice.hpp"
#include "graph/advice/plan/project.hpp"
#include "graph/support/platform/temporary_folder.hpp"

namespace includelens::advice {

class Mirror {
public:
  explicit Mirror(const Project& project);

  /// Shows these edits, which are sorted, in place of the earlier ones. No compiler may be running.
  void show(std::span<const LineEdit> edits);
  /// Where the mirror has what an absolute path names; the path itself if it has no such place.
  std::string pathFor(const std::string& path) const;
  /// `text` with the mirror's paths turned into the real ones.
  std::string withRealPaths(std::string text) const;
  /// Whether a compiler that opened `path` went past the mirror, to a file for which it shows another text.
  bool isBypassedBy(const std::string& path) const;
  /// For files of the caller's own.
  const platform::TemporaryFolder& scratch() const { return scratch_; }

private:
  bool covers(std::string_view path) const;
  void reflect(const std::string& folder, const std::set<std::string>& folders);
  void showUnedited(FileId file);
  void write(const std::string& path, std::string text);

  const Project& project_;
  std::vector<std::string> tops_;  ///< The root, and the build folder.
  std::vector<FileId> twins_;
  platform::TemporaryFolder tree_;
  platform::TemporaryFolder scratch_;
  ReplacedTexts edited_;
};

}  // namespace includelens::advice

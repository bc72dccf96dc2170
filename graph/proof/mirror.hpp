// A view of the project with some edits made, which any compiler can read. It is a temporary folder with
// copies of the files that were scanned and links to the rest, so nothing is written to the project or its
// build. Where links need a privilege, as on Windows, the rest of the code is copied too.
//
// `#line` directives in the copies keep `__LINE__` and `__FILE__` the same with and without the edits, and
// from run to run.
#pragma once

#include <set>
#include <span>
#include <string>

#include "graph/merged/merged_graph.hpp"
#include "graph/patch/line_edit.hpp"
#include "graph/support/platform/temporary_folder.hpp"

namespace includelens {

class Mirror {
public:
  explicit Mirror(const MergedGraph& graph);

  /// Replaces the edits that the mirror shows with these sorted ones. No compiler may be running.
  void show(std::span<const LineEdit> edits);
  /// Returns the mirror's path for an absolute path, or the path itself if it is not mirrored.
  std::string pathFor(const std::string& path) const;
  std::string withRealPaths(std::string text) const;
  /// The result is the same in every run, though their temporary folders differ.
  std::string withStablePaths(std::string text) const;
  /// Whether a text may name one of the temporary folders.
  bool isNamedIn(std::string_view text) const;
  /// Whether a compiler that opened `path` bypassed the mirror, and so read the unedited text.
  bool isBypassedBy(const std::string& path) const;
  /// The caller may keep its own files here.
  const platform::TemporaryFolder& scratch() const { return scratch_; }

private:
  bool covers(std::string_view path) const;
  void reflect(const std::string& folder, const std::set<std::string>& folders);
  void showUnedited(NodeId file);
  void write(const std::string& path, std::string text);

  const MergedGraph& graph_;
  std::vector<std::string> tops_;  ///< These are the root and the build's folders.
  std::vector<FileId> twins_;
  platform::TemporaryFolder tree_;
  platform::TemporaryFolder scratch_;
  ReplacedTexts edited_;
};

}  // namespace includelens

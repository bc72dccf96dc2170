// A view of the project with some texts replaced, which any compiler can read. It is a temporary folder of
// links to the real files, so it costs little, and nothing is written to the project or its build.
#pragma once

#include <set>
#include <string>

#include "graph/platform/temporary_folder.hpp"
#include "graph/scan/scan.hpp"

namespace includelens::advice {

class Mirror {
public:
  Mirror(const Scan& scan, std::string root);

  /// Shows these texts in place of the earlier ones. No compiler may be running.
  void show(ReplacedTexts texts);
  /// Where the mirror has what an absolute path names; the path itself if it lies outside the root.
  std::string pathFor(const std::string& path) const;
  /// `text` with the mirror's paths turned into the real ones.
  std::string withRealPaths(std::string text) const;
  /// Whether a compiler that opened `path` went past the mirror, to a file for which it shows another text.
  bool isBypassedBy(const std::string& path) const;
  /// For files of the caller's own.
  const std::string& scratchFolder() const { return scratch_.path(); }

private:
  std::string redirected(std::string text) const;
  void reflect(const std::string& folder, const std::set<std::string>& folders);

  std::string root_;
  platform::TemporaryFolder tree_;
  platform::TemporaryFolder scratch_;
  ReplacedTexts standing_;  ///< Always written out: unsaved texts, and those that name the root.
  ReplacedTexts shown_;
  std::set<std::string, std::less<>> shownNames_;
};

}  // namespace includelens::advice

// How includes must be spelled once some files or folders have moved.
#pragma once

#include "graph/moves/respeller.hpp"

namespace includelens {

struct RewrittenFile {
  std::string path;  ///< This is the path before the move.
  std::string text;
  std::vector<IncludeRewrite> rewrites;
};

struct MovePlan {
  std::vector<RewrittenFile> files;
  /// A rescan shows that these things will still go wrong, such as a computed include that loses its file.
  std::vector<std::string> warnings;
};

/// The plan covers every project file, built or not, with its inactive includes and `__has_include` probes,
/// the templates of generated files, and the build files. A name that was relative to the includer's folder,
/// or to a search folder, stays so where it can.
MovePlan planMove(const Snapshot& snapshot, std::span<const FileMove> moves, const TaskControl& control);

}  // namespace includelens

// How includes must be spelled once some files or folders have moved.
#pragma once

#include "graph/moves/respeller.hpp"

namespace includelens {

struct RewrittenFile {
  std::string path;  ///< Before the move.
  std::string text;
  std::vector<IncludeRewrite> rewrites;
};

struct MovePlan {
  std::vector<RewrittenFile> files;
  /// What a rescan shows will still go wrong, such as a computed include that loses its file.
  std::vector<std::string> warnings;
};

/// Covers every project file, whether or not a unit reads it, with its inactive includes and its probes, and
/// the templates of generated files. A name that started from the includer's folder, or from a search folder,
/// still does where it can.
MovePlan planMove(const Snapshot& snapshot, std::span<const FileMove> moves, const TaskControl& control);

}  // namespace includelens

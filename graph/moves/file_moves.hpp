// How includes must be spelled once some files or folders have moved.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "graph/snapshot.hpp"

namespace includelens {

/// A file or a folder, by real paths. It has not happened yet.
struct FileMove {
  std::string from;
  std::string to;
};

/// Replaces these bytes of a file's text.
struct IncludeRewrite {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::string text;
};

struct RewrittenFile {
  std::string path;  ///< Before the move.
  std::string text;
  std::vector<IncludeRewrite> rewrites;
};

/// Covers every project file, whether or not a unit reads it, and inactive includes too. A name that started
/// from the includer's folder, or from a search folder, still does where it can. Computed includes are left
/// alone.
std::vector<RewrittenFile> rewriteIncludes(const Snapshot& snapshot, std::span<const FileMove> moves,
                                           const TaskControl& control);

}  // namespace includelens

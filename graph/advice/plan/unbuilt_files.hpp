// The project's files that no unit reads, but that an edit can break: tests that are switched off, or the
// code of other platforms. Their includes are matched by text, with conditions ignored.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "graph/project/snapshot.hpp"

namespace includelens::advice {

struct UnbuiltFile {
  struct Include {
    std::string target;  ///< A real path.
    std::uint32_t line = 0;
  };
  std::string path;
  std::vector<Include> includes;  ///< Those that lead to a scanned file, or to another of the result.
};

/// Those that reach one of the scanned `files`, and the unbuilt files that they include. Sorted by path.
std::vector<UnbuiltFile> unbuiltFilesAround(const Snapshot& snapshot, std::span<const FileId> files,
                                            const TaskControl& control);

}  // namespace includelens::advice

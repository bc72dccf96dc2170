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
    std::string target;  ///< This is a real path.
    std::uint32_t line = 0;
  };
  std::string path;
  std::vector<Include> includes;  ///< Each leads to a scanned file or to another file in the result.
};

/// Returns the unbuilt files that reach one of `files`, and the unbuilt files that those include, by path.
std::vector<UnbuiltFile> unbuiltFilesAround(const Snapshot& snapshot, std::span<const FileId> files,
                                            const TaskControl& control);

}  // namespace includelens::advice

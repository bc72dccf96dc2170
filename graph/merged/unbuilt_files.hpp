// The project's files that no unit reads, but that an edit can break: tests that are switched off, or the
// code of other platforms. Their includes are matched by text, with conditions ignored.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "graph/merged/unread_libraries.hpp"
#include "graph/project/snapshot.hpp"

namespace includelens {

struct UnbuiltFile {
  struct Include {
    std::string target;  ///< This is a real path.
    std::uint32_t line = 0;
  };
  std::string path;
  std::vector<Include> includes;  ///< Each leads to a scanned file or to another file in the result.
  std::map<std::uint32_t, UnreadLibraries::Names>
      libraryNames;  ///< These are for its other includes, by line.
};

/// A scanned file includes one of the project's in a branch that no unit takes.
struct InactiveInclude {
  FileLine at;
  std::string target;  ///< It is scanned or unbuilt.
};

/// `searchesLike` is the scan's `searchClasses`.
std::vector<InactiveInclude> inactiveIncludesOf(const Snapshot& snapshot,
                                                std::span<const UnitIndex> searchesLike,
                                                const TaskControl& control);

/// Returns the unbuilt files that reach one of `files` or are among `inactive`, and the unbuilt files that
/// those include, by path.
std::vector<UnbuiltFile> unbuiltFilesAround(const Snapshot& snapshot, std::span<const FileId> files,
                                            std::span<const InactiveInclude> inactive,
                                            const TaskControl& control);

}  // namespace includelens

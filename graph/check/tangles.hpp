// Include cycles that share a file form a tangle, which is reported once.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "graph/check/file_roles.hpp"

namespace includelens {

/// Returns the includes that lie on a cycle within this unit, sorted.
std::vector<ScannedEdge> cyclicIncludesIn(const UnitGraph& graph, const FileRoles& roles);

struct Tangle {
  std::vector<ScannedEdge> includes;  ///< They are in order of path and line.
  std::size_t files = 0;
  /// This shortest cycle starts in the focus, or else in the first checked file by path.
  std::vector<FileLine> ring;
  UnitIndex unit{};                     ///< It has the ring.
  std::vector<FileLine> breakingLines;  ///< Without these, no cycle of the tangle is left.
};

/// `cyclic` has each cyclic include, with the first unit in which it is so. With a `focus`, only that file's
/// tangle is returned.
std::vector<Tangle> tanglesOf(const Scan& scan, const std::map<ScannedEdge, UnitIndex>& cyclic,
                              const FileRoles& roles, std::optional<FileId> focus,
                              const TaskControl& control);

}  // namespace includelens

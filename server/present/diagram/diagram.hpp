// The part of the include graph that answers one question, cut down to what can be drawn.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "graph/project/snapshot.hpp"

namespace includelens {

using NodeIndex = std::uint32_t;

struct DiagramNode {
  std::string path;  ///< Of a file or a folder.
  bool external = false;
  bool focus = false;
  std::size_t folded = 0;  ///< The files hidden behind a header, or the files in a folder.
  /// Only a scan gives these, within one unit.
  std::optional<std::int64_t> codeBytes;
  std::optional<Size> pulls;
};

struct DiagramEdge {
  NodeIndex from = 0;  ///< The includer.
  NodeIndex to = 0;
  std::uint32_t line = 0;  ///< The first that makes it; 0 if unknown.
  bool forced = false;
  bool indirect = false;              ///< Maps prove the reach, but not the route.
  std::size_t count = 0;              ///< Between folders: the pairs of files that it stands for.
  std::optional<std::int64_t> saves;  ///< The code bytes that the unit loses without that line.
};

struct Diagram {
  std::vector<DiagramNode> nodes;  ///< Nearest to the focus first.
  std::vector<DiagramEdge> edges;
  Origin origin = Origin::scan;  ///< The weakest evidence used.
  std::optional<UnitIndex> unit;
  bool complete = true;
  std::size_t omitted = 0;      ///< The nodes that the limits cut.
  std::optional<bool> reaches;  ///< The answer to a `why` question, if it is known.
};

/// What becomes of headers outside the project. `fold` keeps those that the project includes itself.
enum class SystemHeaders : std::uint8_t { fold, show, hide };

struct DiagramLimits {
  SystemHeaders system = SystemHeaders::fold;
  std::optional<std::size_t> depth;  ///< Steps from the focus; for folders, components of the path.
  std::size_t nodes = SIZE_MAX;
};

/// What `file` pulls in. Files are named as in lookup.hpp, and only within a unit, which must read `file`,
/// are there sizes.
Diagram diagramOfIncludes(const Snapshot& snapshot, const std::string& file, std::optional<UnitIndex> unit,
                          const DiagramLimits& limits, const TaskControl& control);
/// What pulls `file` in: over the whole project, unless a unit is given.
Diagram diagramOfIncluders(const Snapshot& snapshot, const std::string& file, std::optional<UnitIndex> unit,
                           const DiagramLimits& limits, const TaskControl& control);

struct Explanation;
/// Every route from `from` to `to`, the shortest first. Of `limits`, only `nodes` applies.
Diagram diagramOfRoutes(const Snapshot& snapshot, const std::string& from, const std::string& to,
                        const Explanation& explanation, const DiagramLimits& limits,
                        const TaskControl& control);

/// The includes between folders: of the whole project, or of what `file` pulls in if that is not empty.
/// Without a depth, splits large folders as far as stays readable.
Diagram diagramOfFolders(const Snapshot& snapshot, const std::string& file, std::optional<UnitIndex> unit,
                         const DiagramLimits& limits, const TaskControl& control);

}  // namespace includelens

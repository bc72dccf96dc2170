// The part of the include graph that answers one question, cut down to what can be drawn.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "graph/project/snapshot.hpp"

namespace includelens {

using NodeIndex = std::uint32_t;

/// An active include that finds no file.
struct UnfoundInclude {
  std::uint32_t line = 0;
  std::string name;
};

struct DiagramNode {
  std::string path;  ///< It names a file or a folder.
  bool external = false;
  bool focus = false;
  std::size_t folded = 0;  ///< The files hidden behind a header, or the files in a folder.
  /// These two are known only within one scanned unit.
  std::optional<std::int64_t> codeBytes;
  std::optional<Size> pulls;
  std::vector<UnfoundInclude> missing;
  bool unresolved = false;  ///< Maps or text matching know only how an include spells it.
};

struct DiagramEdge {
  NodeIndex from = 0;  ///< The includer.
  NodeIndex to = 0;
  std::uint32_t line = 0;  ///< The first line with this include; 0 if it is unknown.
  bool forced = false;
  bool indirect = false;              ///< Maps prove the reach, but not the route.
  std::size_t count = 0;              ///< An edge between folders stands for this many pairs of files.
  std::optional<std::int64_t> saves;  ///< The code bytes that the unit loses without that line.
  std::string module;                 ///< It is set if the line is an import, and names what is imported.
};

struct Diagram {
  std::vector<DiagramNode> nodes;  ///< Those nearest to the focus come first.
  std::vector<DiagramEdge> edges;
  Origin origin = Origin::scan;  ///< The weakest evidence used.
  std::optional<UnitIndex> unit;
  bool complete = true;
  std::size_t omitted = 0;      ///< The number of nodes that the limits left out.
  std::optional<bool> reaches;  ///< The answer to a `why` question, if it is known.
};

/// What becomes of headers outside the project. `fold` keeps those that the project includes itself.
enum class SystemHeaders : std::uint8_t { fold, show, hide };

struct DiagramLimits {
  SystemHeaders system = SystemHeaders::fold;
  std::optional<std::size_t> depth;  ///< It counts steps from the focus, or components of a folder's path.
  std::size_t nodes = SIZE_MAX;
};

/// Draws what `file` pulls in, or what pulls it in. Only a diagram within a unit, which must read `file`, has
/// sizes. Without a unit, includers come from the whole project.
Diagram diagramAround(const Snapshot& snapshot, const std::string& file, std::optional<UnitIndex> unit,
                      Direction direction, const DiagramLimits& limits, const TaskControl& control);

struct Explanation;
/// Draws every route from `from` to `to`, the shortest first. Only the limit on nodes applies.
Diagram diagramOfRoutes(const Snapshot& snapshot, const std::string& from, const std::string& to,
                        const Explanation& explanation, const DiagramLimits& limits,
                        const TaskControl& control);

/// Draws the includes between the folders of what `file` pulls in, or of the whole project if it is empty.
/// Without a depth, it splits large folders as far as stays readable.
Diagram diagramOfFolders(const Snapshot& snapshot, const std::string& file, std::optional<UnitIndex> unit,
                         const DiagramLimits& limits, const TaskControl& control);

}  // namespace includelens

// Who pulls a file in, what it pulls in, and by which route.
//
// The scan answers for the files that it read, always within one unit and the modules that it imports. Maps
// and the text index answer for the rest. Files are named as in lookup.hpp.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "graph/project/snapshot.hpp"

namespace includelens {

/// A relative is a file that reaches the queried file, or is reached by it.
struct Relative {
  std::string path;
  std::optional<bool> direct;    ///< It is empty if the evidence cannot tell.
  Origin origin = Origin::scan;  ///< This is the least reliable source on the route.
  /// This is the next file on a shortest route to the queried file, or is empty if no route is known.
  std::string via;
  std::uint32_t line = 0;  ///< The include between it and `via` is on this line of the includer.
  bool forced = false;
  std::string module;  ///< It is set if the line is an import, and names what is imported.
};

struct Reach {
  std::vector<Relative> files;  ///< They are sorted by distance, then path; unknown routes are last.
  bool complete = true;
  std::optional<UnitIndex> unit;  ///< It is set if the answer lies within one unit.
  std::size_t unnamed = 0;        ///< The file's own map has this many unlabelled boxes.
};

struct ReachQuery {
  std::string file;
  std::optional<UnitIndex> unit;  ///< The unit must read `file`.
  bool directOnly = false;        ///< This also keeps files that may be direct, and walks no units.
};

/// Without a unit, the answer covers every unit and the unbuilt files.
Reach whoIncludes(const Snapshot& snapshot, const ReachQuery& query, const TaskControl& control = {});
/// Without a unit, the answer lies within the one that `contextOf` chooses.
Reach includedBy(const Snapshot& snapshot, const ReachQuery& query, const TaskControl& control = {});

struct Explanation {
  std::optional<bool> reaches;  ///< It is empty if the evidence cannot tell.
  std::optional<UnitIndex> unit;
  Origin origin = Origin::scan;  ///< This is the least reliable source used.
  /// Each direct includer of the target has one route, shortest first. Maps can prove reach without a route.
  std::vector<Chain> routes;
};

/// Without a unit, this picks one in which `from` reaches `to`, trying `preferred` first.
Explanation explainReach(const Snapshot& snapshot, const std::string& from, const std::string& to,
                         std::optional<UnitIndex> unit, const TaskControl& control = {},
                         std::optional<UnitIndex> preferred = {});

/// Its paths last as long as the snapshot.
struct DirectEdge {
  std::string_view from;
  std::uint32_t line = 0;  ///< It is 0 if unknown or forced.
  std::string_view to;
  Origin origin = Origin::scan;

  auto operator<=>(const DirectEdge&) const = default;
};

std::size_t countDirectEdges(const Snapshot& snapshot, const TaskControl& control = {});
/// Returns every known direct include, sorted. Names that match no file are left out.
std::vector<DirectEdge> directEdges(const Snapshot& snapshot, const TaskControl& control = {});

struct DirectImport {
  std::string_view from;
  std::uint32_t line = 0;
  std::string_view module;
  std::string_view to;  ///< It is empty if no source is known.

  auto operator<=>(const DirectImport&) const = default;
};

/// Returns every active import, sorted.
std::vector<DirectImport> directImports(const Snapshot& snapshot);

}  // namespace includelens

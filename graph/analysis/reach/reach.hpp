// Who pulls a file in, what it pulls in, and by which route.
//
// The scan speaks for the files that it reached, always within one unit. Maps and text speak for the rest.
// Files are named as in lookup.hpp.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "graph/project/snapshot.hpp"

namespace includelens {

/// A file that reaches the one in question, or is reached by it.
struct Relative {
  std::string path;
  std::optional<bool> direct;    ///< Nothing when the evidence cannot tell.
  Origin origin = Origin::scan;  ///< The weakest evidence on the way.
  /// Its neighbour on a shortest route to the file in question; empty if no route is known.
  std::string via;
  std::uint32_t line = 0;  ///< Of the include between it and `via`, in whichever of them includes the other.
  bool forced = false;
};

struct Reach {
  std::vector<Relative> files;  ///< Nearest first, then by path; those with no known route last.
  bool complete = true;
  std::optional<UnitIndex> unit;  ///< The one that the answer lies within, if it is one.
  std::size_t unnamed = 0;        ///< Nameless boxes in the file's own map.
};

struct ReachQuery {
  std::string file;
  std::optional<UnitIndex> unit;  ///< Must read `file`.
  bool directOnly = false;        ///< Keeps also those that may be direct. Walks no units.
};

/// Without a unit: over every unit, and the files that none reads.
Reach whoIncludes(const Snapshot& snapshot, const ReachQuery& query, const TaskControl& control = {});
/// Without a unit: within the file's default context.
Reach includedBy(const Snapshot& snapshot, const ReachQuery& query, const TaskControl& control = {});

struct Explanation {
  std::optional<bool> reaches;  ///< Nothing when the evidence cannot tell.
  std::optional<UnitIndex> unit;
  Origin origin = Origin::scan;  ///< The weakest evidence used.
  /// Shortest first, one for each direct includer of the target. Maps can prove reach and give none.
  std::vector<Chain> routes;
};

/// Without a unit, picks one in which `from` reaches `to`, trying `preferred` first.
Explanation explainReach(const Snapshot& snapshot, const std::string& from, const std::string& to,
                         std::optional<UnitIndex> unit, const TaskControl& control = {},
                         std::optional<UnitIndex> preferred = {});

/// Its paths last as long as the snapshot.
struct DirectEdge {
  std::string_view from;
  std::uint32_t line = 0;  ///< 0 if unknown or forced.
  std::string_view to;
  Origin origin = Origin::scan;

  auto operator<=>(const DirectEdge&) const = default;
};

std::size_t countDirectEdges(const Snapshot& snapshot, const TaskControl& control = {});
/// Every known direct include of one file by another, sorted. Names that match no file are left out.
std::vector<DirectEdge> directEdges(const Snapshot& snapshot, const TaskControl& control = {});

}  // namespace includelens

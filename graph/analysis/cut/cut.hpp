// The fewest lines to remove so that a header is no longer seen.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "graph/model/unit_graph.hpp"
#include "graph/support/task.hpp"

namespace includelens {

/// Sorted.
using Cut = std::vector<FileLine>;
/// Whether a file's lines may be removed.
using IsEditable = std::function<bool(FileId)>;

struct MinimumCuts {
  /// The one nearest to the header, and the one nearest to the start if that differs. None if the header
  /// arrives by a route with no removable line; one, and empty, if it does not arrive.
  std::vector<Cut> cuts;
  bool proven = true;  ///< False if the search for a smaller one was given up.
};

/// Between every entry of `from` and every entry of `header`, within one unit.
MinimumCuts minimumCuts(const UnitGraph& graph, FileId from, FileId header, const IsEditable& isEditable);

struct BuildCut {
  Cut lines;
  std::size_t unitsFreed = 0;
};

struct BuildCutQuery {
  FileId header{};
  std::size_t units = 0;
  std::function<UnitGraph(std::size_t unit)> graphOf;  ///< Called from any thread.
  IsEditable isEditable;
  std::function<std::int64_t(FileLine)> worthOf;  ///< Summed over a cut's lines, it breaks ties.
};

/// The one, two and three lines that free the most units of the header. A set that frees no more than a
/// smaller one is left out.
std::vector<BuildCut> bestCuts(const BuildCutQuery& query, const TaskControl& control);

}  // namespace includelens

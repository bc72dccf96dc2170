// Finds the fewest lines to remove so that a header is no longer reached.
#pragma once

#include <functional>
#include <vector>

#include "graph/model/unit_graph.hpp"
#include "graph/support/task.hpp"

namespace includelens {

/// The lines are sorted.
using Cut = std::vector<FileLine>;
/// Whether a file's lines may be removed.
using IsEditable = std::function<bool(FileId)>;

struct MinimumCuts {
  /// These are the cut nearest to the header and, if it differs, the one nearest to the start. There is none
  /// if some route has no removable line, and one empty cut if the header is not reached.
  std::vector<Cut> cuts;
  bool proven = true;  ///< It is false if the search for a smaller cut was abandoned.
};

/// Cuts every route from an entry of `from` to an entry of `header`, within one unit.
MinimumCuts minimumCuts(const UnitGraph& graph, FileId from, FileId header, const IsEditable& isEditable);

struct BuildCut {
  Cut lines;
  std::size_t unitsFreed = 0;
};

struct BuildCutQuery {
  FileId header{};
  std::size_t units = 0;
  std::function<UnitGraph(std::size_t unit)> graphOf;  ///< Any thread may call it.
  IsEditable isEditable;
  std::function<std::int64_t(FileLine)> worthOf;  ///< Summed over a cut's lines, it breaks ties.
};

/// Returns the sets of one, two and three lines that remove the header from the most units. A set that does
/// no better than a smaller one is left out.
std::vector<BuildCut> bestCuts(const BuildCutQuery& query, const TaskControl& control);

}  // namespace includelens

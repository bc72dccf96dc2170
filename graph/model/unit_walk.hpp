// Reach and shortest chains inside one unit.
#pragma once

#include <span>
#include <vector>

#include "graph/model/unit_graph.hpp"

namespace includelens {

std::vector<EntryIndex> entriesOf(const UnitGraph& graph, FileId file);

/// A breadth-first walk from some entries, as if some lines were deleted. `graph` must outlive it.
class UnitWalk {
public:
  UnitWalk(const UnitGraph& graph, std::span<const EntryIndex> starts,
           std::span<const FileLine> deleted = {});
  /// From the unit's source.
  static UnitWalk fromSource(const UnitGraph& graph, std::span<const FileLine> deleted = {});

  bool reaches(EntryIndex entry) const { return arrivals_[entry].from != unreached; }
  /// Nearest first, the starts included.
  const std::vector<EntryIndex>& reached() const { return order_; }
  /// The include lines on a shortest route from a start to a reached entry, and last that entry's file with
  /// line 0. A forced include has line 0 too.
  std::vector<FileLine> linesTo(EntryIndex entry) const;
  /// The size of what was reached.
  Size size() const;
  /// What the unit loses if it keeps only what was reached.
  Saving lost() const;

private:
  static constexpr EntryIndex unreached = ~EntryIndex{0};
  struct Arrival {
    EntryIndex from = unreached;
    const UnitGraph::Edge* edge = nullptr;  ///< Null at a start.
  };
  void arrive(EntryIndex entry, Arrival arrival);

  const UnitGraph* graph_;
  std::vector<Arrival> arrivals_;
  std::vector<EntryIndex> order_;
};

/// The size of the whole unit.
Size sizeOf(const UnitGraph& graph);

}  // namespace includelens

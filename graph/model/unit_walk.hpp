#pragma once

#include <span>
#include <vector>

#include "graph/model/unit_graph.hpp"

namespace includelens {

std::vector<EntryIndex> entriesOf(const UnitGraph& graph, FileId file);
/// Marks the entries of `file`, and those from which one of them can be reached.
std::vector<bool> entriesLeadingTo(const UnitGraph& graph, FileId file);

/// A breadth-first walk from some entries, as if some lines were deleted. `graph` must outlive it.
class UnitWalk {
public:
  UnitWalk(const UnitGraph& graph, std::span<const EntryIndex> starts,
           std::span<const FileLine> deleted = {});
  static UnitWalk fromSource(const UnitGraph& graph, std::span<const FileLine> deleted = {});
  /// Forgets the walk and makes another, in a time that depends only on what the two reach.
  void restart(std::span<const EntryIndex> starts, std::span<const FileLine> deleted = {});

  bool reaches(EntryIndex entry) const { return arrivals_[entry].from != unreached; }
  /// The reached entries, nearest first, including the starts.
  const std::vector<EntryIndex>& reached() const { return order_; }
  /// The number of includes on a shortest route to a reached entry.
  std::uint32_t distanceTo(EntryIndex entry) const { return arrivals_[entry].distance; }
  /// The include lines on a shortest route from a start to a reached entry, and last that entry's file with
  /// line 0. A forced include has line 0 too.
  std::vector<FileLine> linesTo(EntryIndex entry) const;
  Size size() const;
  /// What the unit loses if it keeps only what was reached.
  Saving lost() const;

private:
  static constexpr EntryIndex unreached = ~EntryIndex{0};
  struct Arrival {
    EntryIndex from = unreached;
    std::uint32_t distance = 0;
    const UnitGraph::Edge* edge = nullptr;  ///< Null at a start.
  };
  void arrive(EntryIndex entry, Arrival arrival);

  const UnitGraph* graph_;
  std::vector<Arrival> arrivals_;
  std::vector<EntryIndex> order_;
};

Size sizeOf(const UnitGraph& graph);

}  // namespace includelens

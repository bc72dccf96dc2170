// What one unit would lose without each line or header, from its dominator tree.
#pragma once

#include <functional>
#include <vector>

#include "graph/model/unit_graph.hpp"

namespace includelens {

/// Each thread has its own, and reuses it from unit to unit to avoid allocations.
class UnitSavings {
public:
  using FileFilter = std::function<bool(FileId)>;

  /// `graph` must outlive the calls below.
  void measure(const UnitGraph& graph, const FileFilter& isMeasured);

  Size size() const;
  /// Calls `report` for each measured line whose deletion loses something.
  void forEachLine(const std::function<void(FileLine, const Saving&)>& report);
  /// Calls `report` for each header, with the saving from deleting all the measured lines that include it.
  void forEachHeader(const std::function<void(FileId, const Saving&)>& report);

private:
  struct Node {
    EntryIndex dominator = 0;
    EntryIndex endOfEntered = 0;  ///< The entries from this one to there were entered while it was open.
    EntryIndex nextOfFile = 0;    ///< This is the file's next entry, or 0.
    bool firstOfFile = true;
    bool measured = false;
    /// This counts its incoming edges, except those from entries that it dominates.
    std::uint32_t routes = 0;
    std::uint32_t measuredRoutes = 0;
    Size dominated;

    bool onlyOfFile() const { return firstOfFile && nextOfFile == 0; }
  };

  struct Predecessor {
    EntryIndex from = 0;
    const UnitGraph::Edge* edge = nullptr;
  };

  void findDominators();
  void chainEntriesOfFiles();
  void sumDominated();
  void countRoutes();
  bool dominates(EntryIndex upper, EntryIndex lower) const;
  bool isMeasuredLine(EntryIndex from, const UnitGraph::Edge& edge) const;
  Saving savingOfRepeatedHeader(EntryIndex first);
  template <class IsDeleted>
  Saving lostWithout(const std::vector<EntryIndex>& roots, IsDeleted isDeleted);

  const UnitGraph* graph_ = nullptr;
  std::vector<Node> nodes_;
  std::vector<std::uint32_t> firstPredecessor_;
  std::vector<Predecessor> predecessors_;
  std::vector<EntryIndex> semi_, label_, ancestor_, stack_;
  std::vector<EntryIndex> lastEntryOfFile_;  ///< It is each file's entry plus one, and zero between calls.
  std::vector<char> atRisk_;                 ///< It is all zero between calls.
};

}  // namespace includelens

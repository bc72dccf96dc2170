// The part of one unit that lies between a file and a header, for finding cuts.
#pragma once

#include <optional>

#include "graph/analysis/cut/cut.hpp"

namespace includelens {

/// Node 0 stands for every entry of the start, and node 1 for every entry of the header.
class RouteGraph {
public:
  struct Arc {
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    FileLine line;  ///< Its line is 0 if the arc cannot be removed.
  };
  static constexpr std::uint32_t start = 0;
  static constexpr std::uint32_t goal = 1;

  RouteGraph(const UnitGraph& graph, std::span<const EntryIndex> starts, FileId header,
             const IsEditable& isEditable);

  const std::vector<Arc>& arcs() const { return arcs_; }
  std::size_t nodeCount() const { return leaving_.size(); }

  /// Returns the removable lines of the route that has the fewest, or nothing if `removed` cuts every route.
  std::optional<Cut> routeWithout(const Cut& removed) const;
  /// Returns every minimal cut of at most `most` lines. Each route tried takes one from `budget`, and if that
  /// reaches zero there may be more cuts.
  std::vector<Cut> cutsOfAtMost(std::size_t most, std::size_t& budget) const;

private:
  void extend(Cut& removed, std::size_t most, std::size_t& budget, std::vector<Cut>& cuts) const;

  std::vector<Arc> arcs_;
  std::vector<std::vector<std::uint32_t>> leaving_;
};

}  // namespace includelens

// Proves edges from an image map that holds none, by the order and the rows of its areas.
//
// Call the lowest-numbered node with an edge to v the lister of v. Nodes are numbered depth first, so a
// lister has a lower number than v; no edge joins two nodes of one row; and the areas are sorted by lister,
// then by their own number. That bounds each lister from both sides; equal bounds prove an edge.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "graph/doxygen/drawing.hpp"

namespace includelens::doxygen {

using BoxEdge = std::pair<BoxIndex, BoxIndex>;

struct LayoutFindings {
  std::vector<BoxEdge> edges;
  std::vector<BoxIndex> notNextToRoot;
};

class Layout {
public:
  /// Returns nothing unless Graphviz could have laid out `boxes`, which must outlive the result.
  static std::optional<Layout> of(std::span<const Box> boxes);

  /// `known` are edges that are certainly drawn, and `mayJoin` is false for those that certainly are not.
  /// Returns nothing if no graph fits them and this layout.
  std::optional<LayoutFindings> prove(std::span<const BoxEdge> known,
                                      const std::function<bool(BoxIndex, BoxIndex)>& mayJoin) const;

private:
  static constexpr BoxIndex noArea = ~BoxIndex{0};
  explicit Layout(std::span<const Box> boxes) : boxes_(boxes) {}
  bool findFirstRow();
  bool indexNumbers();
  bool shareRow(BoxIndex one, BoxIndex other) const;

  std::span<const Box> boxes_;
  /// Each box up to this one is next to the root, since this one is the last in the row below the root.
  BoxIndex lastOfFirstRow_ = 0;
  /// Empty if the map has no numbers. Old maps have no area for a node without a link.
  std::vector<BoxIndex> boxOfNumber_;
};

}  // namespace includelens::doxygen

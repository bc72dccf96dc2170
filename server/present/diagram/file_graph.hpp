// The graph of files and includes from which a diagram is selected, whatever the evidence.
#pragma once

#include <functional>
#include <map>
#include <span>

#include "graph/analysis/reach/reach.hpp"
#include "server/present/diagram/diagram.hpp"

namespace includelens {

class FileGraph {
public:
  /// Holds what `file` reaches in the unit, or what reaches it. A `target` keeps only the routes to it.
  static FileGraph inUnit(const Snapshot& snapshot, UnitIndex unit, const std::string& file,
                          Direction direction, const std::string& target = {});
  /// Holds `file` and the files in `reach`, with every known include among them.
  static FileGraph ofReach(const Snapshot& snapshot, const std::string& file, const Reach& reach,
                           Direction direction, const TaskControl& control);
  static FileGraph ofProject(const Snapshot& snapshot, const TaskControl& control);

  const Diagram& whole() const { return whole_; }
  NodeIndex nodeOf(std::string_view path, Origin origin);
  /// Only the first edge between two files is kept.
  void addEdge(DiagramEdge edge);

  struct Visit {
    NodeIndex node = 0;
    std::size_t distance = 0;
  };
  /// Walks breadth first from `start`, into the nodes that `mayEnter` and on from those that `mayLeave`.
  std::vector<Visit> walk(NodeIndex start, Direction direction,
                          const std::function<bool(NodeIndex)>& mayEnter = {},
                          const std::function<bool(NodeIndex)>& mayLeave = {}) const;
  /// Selects these nodes, in this order, and the edges among them that start at a node which `mayLeave`.
  Diagram cut(std::span<const NodeIndex> kept, const std::function<bool(NodeIndex)>& mayLeave) const;

private:
  explicit FileGraph(const Snapshot& snapshot) : snapshot_(&snapshot) {}
  /// Without `addsNodes`, only the imports between files that are already there are added.
  void addImports(bool addsNodes);
  void joinStrays(Direction direction);

  const Snapshot* snapshot_;
  Diagram whole_;
  std::map<std::string, NodeIndex, std::less<>> nodeOfPath_;
  std::vector<std::vector<NodeIndex>> includes_;
  std::vector<std::vector<NodeIndex>> includers_;
};

/// Returns what `file` pulls in, or what pulls it in. `file` is the first node.
FileGraph graphAround(const Snapshot& snapshot, const std::string& file, std::optional<UnitIndex> unit,
                      Direction direction, const TaskControl& control);

}  // namespace includelens

// One unit's includes as a plain graph, with a node for each time that a file is entered.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "graph/model/cost.hpp"
#include "graph/model/ids.hpp"

namespace includelens {

using EntryIndex = std::uint32_t;

struct UnitGraph {
  enum class EdgeKind : std::uint8_t {
    entered,  ///< The include read the file. These edges form a tree.
    skipped,  ///< A guard or `#pragma once` skipped it; leads to the entry that did read it.
    forced,   ///< From the command line; leaves entry 0 and has no line.
    /// A re-entry skipped a region because an earlier entry of the same file defined its macro. Leads to that
    /// entry, has no line, and is no step of a chain.
    sameFile,
    imported,  ///< Leads to the source of a module. Only `ModuleGraph::graphWithImports` has these.
  };
  struct Edge {
    EntryIndex to = 0;
    std::uint32_t line = 0;  ///< The line of the include, in the includer.
    EdgeKind kind = EdgeKind::entered;
  };
  struct Entry {
    FileId file{};
    std::uint32_t codeBytes = 0;  ///< This excludes the files that the entry includes.
    std::uint32_t diskBytes = 0;
    std::uint32_t firstEdge = 0;
    std::uint32_t endEdge = 0;
    std::uint32_t microseconds = 0;

    /// A unit pays this each time that it enters the file.
    Size sizePerEntry() const { return {{.codeBytes = codeBytes, .seconds = {microseconds}}}; }
    /// A unit pays this once, however often it enters the file.
    Size sizePerFile() const { return {{.diskBytes = diskBytes}, 1}; }
  };

  /// The entries in reading order, starting with the source. Empty if the source cannot be read.
  std::vector<Entry> entries;
  std::vector<Edge> edges;

  std::span<const Edge> edgesOf(EntryIndex entry) const {
    return {edges.data() + entries[entry].firstEdge, edges.data() + entries[entry].endEdge};
  }
};

}  // namespace includelens

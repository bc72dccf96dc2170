// Pools what the graphs of one Doxygen run prove and disprove, until nothing more follows.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "graph/doxygen/drawing.hpp"
#include "graph/support/task.hpp"

namespace includelens::doxygen {

/// A file's number within its run.
using RunFileId = std::uint32_t;
constexpr RunFileId namelessBox = ~RunFileId{0};
/// An edge is an (includer, included) pair.
using RunEdge = std::pair<RunFileId, RunFileId>;

/// A drawing whose boxes are resolved to files.
struct ResolvedDrawing {
  const Drawing* drawing = nullptr;
  std::vector<RunFileId> files;  ///< One for each box.

  RunEdge edgeBetween(BoxIndex from, BoxIndex to) const {
    if (drawing->direction == Direction::includes) return {files[from], files[to]};
    return {files[to], files[from]};
  }
};

struct Findings {
  std::vector<RunEdge> proved;
  std::vector<RunEdge> undecided;
  /// By direction: the files whose neighbours are all among those two lists.
  std::array<std::vector<RunFileId>, 2> bounded;
};

/// What one graph or list proves by itself. Returns nothing if Doxygen cannot have written it.
std::optional<Findings> proveAlone(const ResolvedDrawing& graph);

/// What the graphs of one run prove together, given what each proves `alone`. Nothing if they contradict each
/// other. `isOutsider` has an entry for each file, true if the run never read its text.
std::optional<Findings> proveTogether(std::span<const ResolvedDrawing> graphs,
                                      std::span<const Findings> alone, const std::vector<bool>& isOutsider,
                                      const TaskControl& control);

}  // namespace includelens::doxygen

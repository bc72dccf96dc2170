// The project's graph with some includes removed, and with the repairs that its needs then call for.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "graph/advice/plan/draft_graph.hpp"
#include "graph/advice/plan/needs.hpp"

namespace includelens::advice {

/// A repair meets one need: by a forward declaration if that will do, or else by including its `header`.
struct Repair {
  NodeId holder{};
  std::uint32_t need = 0;

  auto operator<=>(const Repair&) const = default;
};

/// Returns the file in which the repair is written.
NodeId siteOf(const Project& project, const Needs& needs, Repair repair);
/// Returns what the removal of `first` comes to, with these repairs.
AdviceKind kindOf(const Project& project, const Needs& needs, NodeLine first,
                  std::span<const Repair> repairs);

struct Outcome {
  std::optional<Repair> impossible;  ///< If this is set, the draft is unchanged.
  std::int64_t gain = 0;             ///< It is an estimate, by `Project::weightOf`.
  std::vector<Repair> repairs;
  std::size_t work = 0;  ///< It counts the links and needs visited, as a deterministic measure of time.
};

/// A draft is cheap to make and is not thread-safe. The project and the needs must outlive it.
class Draft {
public:
  Draft(const Project& project, const Needs& needs);

  Outcome remove(std::span<const NodeLine> lines);
  /// Returns what `remove` would, and leaves the draft unchanged.
  Outcome tryRemoving(std::span<const NodeLine> lines);

  /// Returns those of the lines that can go together while this one file keeps all that it needs. The draft
  /// is left unchanged.
  std::vector<std::uint32_t> spareAmong(NodeId file, std::span<const std::uint32_t> lines);

  /// Whether the includes of `file` above `beforeLine` pull in one of `providers`.
  bool sees(NodeId file, std::uint32_t beforeLine, std::span<const NodeId> providers) const;

private:
  struct Forward {
    NodeId file{};
    const Declaration* declares = nullptr;
  };
  class Change;

  Outcome apply(std::span<const NodeLine> lines);
  void undo();
  bool isMet(NodeId file, const Need& need) const;
  bool isDeclaredFor(NodeId file, const Need& need) const;
  bool canInclude(Repair repair) const;

  const Project& project_;
  const Needs& needs_;
  DraftGraph graph_;
  /// During a change, the first file of each pending tangle has what its includes have gained or lost.
  std::vector<Flips> waiting_;
  std::vector<Forward> forwards_;
  std::size_t earlierForwards_ = 0;  ///< The latest removal added those after this many.
};

}  // namespace includelens::advice

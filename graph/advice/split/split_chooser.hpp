// Chooses the blocks to move, by trying on the planner's graph what each choice would let the build skip.
#pragma once

#include <string>
#include <vector>

#include "graph/advice/plan/draft.hpp"
#include "graph/advice/split/block_graph.hpp"
#include "graph/names/obstacle.hpp"

namespace includelens::advice {

struct SplitChoice {
  enum class Direction : std::uint8_t {
    heavyOut,  ///< The new header includes the old one, and the users of its names add it.
    lightOut,  ///< The old header includes the new one, and the files that need no more switch to that.
  };
  Direction direction = Direction::heavyOut;
  BlockSet moved;
  std::int64_t worth = 0;  ///< It estimates the code bytes saved, less the price of the edits.
};

/// Says why the header cannot be split, whatever it declares.
Obstacle obstacleToSplitting(const Project& project, NodeId header, bool editsPublic);

/// Returns the code bytes that a split must save to be worth a new file, apart from the edits to others.
std::int64_t priceOfNewHeader(const MergedGraph& graph);

/// It is not thread-safe. The project must outlive it.
class SplitChooser {
public:
  SplitChooser(const Project& project, Needs needs);

  /// Returns the few choices that are worth a trial, best first.
  std::vector<SplitChoice> choicesFor(const BlockGraph& graph, const TaskControl& control);
  /// Says why the latest `choicesFor` found none.
  const std::string& whyNone() const { return whyNone_; }
  /// It adds up `Outcome::work`.
  std::size_t work() const { return work_; }

private:
  class Search;

  const Project& project_;
  Needs needs_;  ///< A trial changes them, and puts them back.
  Draft draft_;
  std::size_t work_ = 0;
  std::string whyNone_;
};

}  // namespace includelens::advice

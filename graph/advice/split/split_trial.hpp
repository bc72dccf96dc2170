// One choice of blocks, carried out on an overlay: the carving, and then the includes that it lets go.
#pragma once

#include <memory>

#include "graph/advice/review/branch_check.hpp"
#include "graph/advice/split/carving.hpp"

namespace includelens::advice {

class SplitTrial {
public:
  /// `project`, `needs` and `graph` are of the snapshot. Those and `control` must outlive the trial.
  SplitTrial(const Snapshot& snapshot, const Project& project, const Needs& needs, const BlockGraph& graph,
             SplitChoice choice, const std::string& fileName, bool editsPublic, const TaskControl& control);

  const SplitChoice& choice() const { return choice_; }
  const std::string& newPath() const { return carving_.newPath; }
  /// These two work on the overlay. The review has no items if the split turned out to be impossible.
  Review& review() { return *review_; }
  BranchCheck& branches() { return *branches_; }

  /// A rescan measures it.
  Saving saving() const;
  /// Returns the saving in code bytes, less the price of the edits.
  std::int64_t worth() const;
  /// Returns the end of a sentence about the move, for when its worth is not positive.
  std::string whyWorthless() const;
  /// The result is sorted, and refers to the user's files. Its edit of the new header fills that.
  std::vector<LineEdit> edits() const;

private:
  Removal linesToRemove(Needs& needs, const Needs& earlierNeeds, bool editsPublic);
  void requireDirectInclude(Needs& needs, NodeId file) const;

  const Project& original_;
  const BlockGraph& graph_;
  const TaskControl& control_;
  SplitChoice choice_;
  Carving carving_;
  std::shared_ptr<const Snapshot> overlay_;
  Project carved_;
  NodeId oldHeader_;
  NodeId newHeader_;
  std::string keptInclude_;  ///< It says why an include that the move should free has to stay.
  std::unique_ptr<Review> review_;
  std::unique_ptr<BranchCheck> branches_;
};

}  // namespace includelens::advice

// A review is a plan that is being tested. As failures add repairs or withdraw removals, it keeps the edited
// texts and their scan up to date, and records what was withdrawn and why.
#pragma once

#include <functional>
#include <map>
#include <set>

#include "graph/advice/review/edit_writer.hpp"

namespace includelens::advice {

struct SetAside {
  Removal lines;
  std::optional<bool> verified;  ///< This is false, or empty if it could not be checked.
  std::string reason;
};

/// A change that the project's texts have already, as the first step of a split is. It is tested with the
/// plan.
struct PriorChange {
  std::vector<LineEdit> undo;  ///< These sorted edits give the user's code back.
  std::vector<NodeId> files;
  std::optional<NodeLine> essential;  ///< Unless this include goes, nothing may.
};

class Review {
public:
  /// A test says whether a file passes with exactly these edits.
  using Test = std::function<bool(std::span<const LineEdit> edits)>;
  /// These are the edited files that a unit reads or imports, each with a hash of its text.
  using Inputs = std::vector<std::pair<NodeId, std::size_t>>;

  /// Unless `keepsUnprofitable`, an item is dropped once its gain no longer pays for its repairs.
  Review(const Project& project, Needs needs, std::vector<Removal> removals, bool keepsUnprofitable,
         const TaskControl& control, PriorChange prior = {});

  const Project& project() const { return project_; }
  const Needs& needs() const { return needs_; }
  const PriorChange& prior() const { return prior_; }
  EditWriter& writer() { return writer_; }
  const std::vector<PlannedItem>& items() const { return items_; }
  const std::vector<SetAside>& setAside() const { return setAside_; }
  const std::vector<LineEdit>& edits() const { return edits_; }
  const ReplacedTexts& texts() const { return texts_; }
  bool isEdited(NodeId file) const { return hashes_.contains(file); }
  std::vector<NodeId> editedFiles() const;
  const Scan& editedScan() const { return *edited_; }
  Inputs inputsAmong(const std::function<bool(NodeId)>& isRead) const;
  Inputs inputsOf(UnitIndex unit) const;
  /// The file is taken to be compiled alone. The result may list a few files that it no longer reads.
  Inputs inputsOfFile(NodeId file) const;
  std::set<NodeId> filesEditedBy(const PlannedItem& item) const;

  /// Adds a need, which takes effect at the next `refresh`. Returns false if it was already known.
  bool learn(NodeId holder, const Need& need);
  std::vector<Repair> waivableRepairs() const;
  /// Takes the repair back, with its need, if `test` passes without it. Returns whether it did.
  bool waiveIfPassing(Repair repair, const Test& test);
  /// Bisects for a removed line in `inputs` without which `source` fails `test`. Adds that include to
  /// `source`, or keeps the line if that has been tried or is needed too often.
  void blame(NodeId source, const Inputs& inputs, const Test& test, const std::string& failure);
  /// Sets aside the items for which `reasonFor` gives a reason. Returns whether there were any.
  bool setAsideWhere(const std::function<std::string(const PlannedItem&)>& reasonFor,
                     std::optional<bool> verified);
  void refresh();

private:
  void replan();
  std::optional<NodeLine> culpritIn(const Inputs& inputs, const Test& test);
  bool restoreFor(NodeId source, NodeLine culprit, const std::string& failure);

  const Project& project_;
  const TaskControl& control_;
  bool keepsUnprofitable_;
  PriorChange prior_;
  Needs needs_;
  EditWriter writer_;
  std::vector<Removal> removals_;
  std::vector<PlannedItem> items_;
  std::vector<SetAside> setAside_;
  std::vector<LineEdit> edits_;
  std::vector<AddedInclude> added_;
  ReplacedTexts texts_;
  std::map<NodeId, std::size_t> hashes_;  ///< These are of `texts_`, or 0 for the prior change alone.
  std::shared_ptr<const Scan> edited_;
  std::map<NodeLine, int> blamed_;
};

}  // namespace includelens::advice

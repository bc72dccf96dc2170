// A plan under test. It keeps the edited texts and their scan in step as failures add repairs or take lines
// out, and remembers what was taken out and why.
#pragma once

#include <functional>
#include <map>
#include <set>

#include "graph/advice/edit/edit_writer.hpp"

namespace includelens::advice {

struct SetAside {
  Removal lines;
  std::optional<bool> verified;  ///< False, or nothing if there is no telling.
  std::string reason;
};

class Review {
public:
  /// Whether a file is sound with these edits, and no others.
  using Test = std::function<bool(std::span<const LineEdit> edits)>;
  /// The edited files that a unit reads, each with a hash of its text. Empty if the unit is not at risk.
  using Inputs = std::vector<std::pair<FileId, std::size_t>>;

  /// Unless `keepsIdle`, an item goes once its repairs leave it no gain.
  Review(const Project& project, Needs needs, std::vector<Removal> removals, bool keepsIdle,
         const TaskControl& control);

  const Project& project() const { return project_; }
  const Needs& needs() const { return needs_; }
  EditWriter& writer() { return writer_; }
  const std::vector<PlannedItem>& items() const { return items_; }
  const std::vector<SetAside>& setAside() const { return setAside_; }
  /// Those of all the items.
  const std::vector<LineEdit>& edits() const { return edits_; }
  bool isEdited(FileId file) const { return hashes_.contains(file); }
  const Scan& editedScan() const { return *edited_; }
  Inputs inputsOf(UnitIndex unit) const;
  /// The same for a file that is compiled alone. It may list a few that the file no longer reads.
  Inputs inputsOfFile(FileId file) const;
  std::set<FileId> filesEditedBy(const PlannedItem& item);

  /// Takes effect at the next `refresh`. Returns false if the need was known.
  bool learn(FileId holder, Need need);
  /// Finds by bisection a line in `inputs` without which `source` fails `test`. Gives that include to
  /// `source`, or if that has been tried or is needed too often, keeps the line.
  void blame(FileId source, const Inputs& inputs, const Test& test, const std::string& failure);
  /// Sets aside the items for which `reasonFor` gives a reason. Returns whether there were any.
  bool setAsideWhere(const std::function<std::string(const PlannedItem&)>& reasonFor,
                     std::optional<bool> verified);
  void refresh();

private:
  void replan();
  std::optional<FileLine> culpritIn(const Inputs& inputs, const Test& test);
  bool restoreFor(FileId source, FileLine culprit, const std::string& failure);

  const Project& project_;
  const TaskControl& control_;
  bool keepsIdle_;
  Needs needs_;
  EditWriter writer_;
  std::vector<Removal> removals_;
  std::vector<PlannedItem> items_;
  std::vector<SetAside> setAside_;
  std::vector<LineEdit> edits_;
  std::vector<AddedInclude> added_;
  ReplacedTexts texts_;
  std::map<FileId, std::size_t> hashes_;  ///< Of `texts_`.
  std::shared_ptr<const Scan> edited_;
  std::map<FileLine, int> blamed_;
};

}  // namespace includelens::advice

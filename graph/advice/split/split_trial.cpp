#include "graph/advice/split/split_trial.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "graph/advice/plan/keep_reason.hpp"
#include "graph/cost/build_costs.hpp"
#include "graph/support/sorted.hpp"

namespace includelens::advice {
namespace {

InputChanges changesOf(const Carving& carving, const std::string& oldPath) {
  const auto shared = [](const TracedText& lines) {
    return std::make_shared<const std::string>(joinedLines(lines));
  };
  return {.replaced = {{oldPath, shared(carving.oldHeader)}, {carving.newPath, shared(carving.newHeader)}}};
}

NodeId idOfNewHeader(const MergedGraph& carved, const std::string& path) {
  if (const std::optional<FileId> file = carved.scan().find(path)) return *file;
  throw InputError(
      fmt::format("no translation unit would find a new header at {}; is the old one reached through a link?",
                  displayPath(carved.root(), path)));
}

}  // namespace

SplitTrial::SplitTrial(const Snapshot& snapshot, const Project& project, const Needs& needs,
                       const BlockGraph& graph, SplitChoice choice, const std::string& fileName,
                       bool editsPublic, const TaskControl& control)
    : original_(project),
      graph_(graph),
      control_(control),
      choice_(std::move(choice)),
      carving_(carve(project, graph, choice_, fileName)),
      overlay_(snapshot.updated(changesOf(carving_, project.pathOf(graph.header())), control)),
      carved_(*overlay_, {project.scanned(graph.header())}, control),
      oldHeader_(graph.header()),
      newHeader_(idOfNewHeader(carved_, carving_.newPath)) {
  Needs carvedNeeds = findNeeds(carved_, control);
  PriorChange prior{.undo = carving_.undo, .files = {oldHeader_, newHeader_}};
  if (choice_.direction == SplitChoice::Direction::heavyOut) {
    // The blocks that stay require none that moved, so the guess at a need for the new header is only a
    // likeness of names.
    std::vector<Need> ofOld = carvedNeeds[oldHeader_];
    std::erase_if(ofOld, [&](const Need& need) {
      return !need.isOfGuard && std::ranges::count(need.providers, newHeader_) > 0;
    });
    carvedNeeds.set(oldHeader_, std::move(ofOld));
    prior.essential = NodeLine{oldHeader_, carved_[oldHeader_].links.back().line};
  }
  Removal lines = linesToRemove(carvedNeeds, needs, editsPublic);
  std::vector<Removal> removals;
  if (!lines.empty()) removals.push_back(std::move(lines));
  review_ = std::make_unique<Review>(carved_, std::move(carvedNeeds), std::move(removals), true, control,
                                     std::move(prior));
  branches_ = std::make_unique<BranchCheck>(*review_, control);
  branches_->enforce();
}

/// A file that included the old header for a name includes the new one for it, even if it would get it
/// anyway.
void SplitTrial::requireDirectInclude(Needs& needs, NodeId file) const {
  std::vector<Need> held = needs[file];
  for (Need& need : held) {
    need.direct |=
        need.user == file && need.header == newHeader_ && !need.names.empty() && need.forwardOf == nullptr;
  }
  needs.set(file, std::move(held));
}

Removal SplitTrial::linesToRemove(Needs& needs, const Needs& earlierNeeds, bool editsPublic) {
  const bool movesHeavy = choice_.direction == SplitChoice::Direction::heavyOut;
  Removal settled;
  Removal tidying;
  Removal optional;
  for (const NodeLink& link : carved_[oldHeader_].links) {
    const NodeLine line{oldHeader_, link.line};
    if (link.target == newHeader_) {
      if (movesHeavy) settled.push_back(line);
    } else if (!reasonToKeep(carved_, needs, line, true)) {
      const NodeLine earlier{oldHeader_, carving_.oldHeader[link.line - 1].origin};
      (reasonToKeep(original_, earlierNeeds, earlier, true) ? tidying : optional).push_back(line);
    }
  }
  for (const NodeLink& link : carved_[newHeader_].links) {
    if (!movesHeavy && !reasonToKeep(carved_, needs, {newHeader_, link.line}, true))
      tidying.push_back({newHeader_, link.line});
  }
  for (const NodeLine at : carved_[oldHeader_].includedAt) {
    if (at.file == newHeader_) continue;
    const bool needsNew = std::ranges::count(needs[at.file], newHeader_, &Need::header) > 0;
    if (movesHeavy) requireDirectInclude(needs, at.file);
    if (reasonToKeep(carved_, needs, at, editsPublic) || (movesHeavy && !needsNew)) continue;
    (movesHeavy ? tidying : optional).push_back(at);
  }

  // An include that the move has made spare goes. If other files relied on it, it has to pay for their
  // repairs.
  // Of two includes that bring the same needed header one has to stay, so the larger is tried first.
  std::ranges::stable_sort(tidying, std::greater(),
                           [this](NodeLine line) { return carved_[carved_.targetAt(line)].reachBytes; });
  Draft draft(carved_, needs);
  Removal possible = settled;
  Removal spreading;
  for (const NodeLine line : tidying) {
    const Outcome without = draft.tryRemoving(possible);
    possible.push_back(line);
    const Outcome with = draft.tryRemoving(possible);
    if (!with.impossible) {
      const bool spreads = line.file == oldHeader_ && with.repairs.size() > without.repairs.size();
      (spreads ? spreading : settled).push_back(line);
      continue;
    }
    possible.pop_back();
    if (!without.impossible && line.file == oldHeader_ && keptInclude_.empty())
      keptInclude_ = fmt::format("{} would have to stay, as {}", writtenAt(carved_, line),
                                 needText(carved_, needs[with.impossible->holder][with.impossible->need]));
  }
  optional.insert(optional.begin(), spreading.begin(), spreading.end());
  Removal lines = withoutLinesThatDoNotPay(carved_, needs, settled, optional, control_);
  for (const NodeLine line : lines) {
    if (carved_.targetAt(line) == oldHeader_) requireDirectInclude(needs, line.file);
  }
  return lines;
}

Saving SplitTrial::saving() const {
  Saving saves = savingBetween(original_.scan(), review_->editedScan(), control_);
  // A unit that stops reading the moved blocks loses no file that it had before the carving.
  saves.units = savingBetween(carved_.scan(), review_->editedScan(), control_).units;
  return saves;
}

std::int64_t SplitTrial::worth() const {
  if (review_->items().empty()) return 0;
  const PlannedItem& item = review_->items()[0];
  return savingBetween(original_.scan(), review_->editedScan(), control_).codeBytes -
         priceOf(carved_, review_->needs(), item.lines, item.repairs) - priceOfNewHeader(carved_);
}

std::string SplitTrial::whyWorthless() const {
  if (review_->items().empty() && !review_->setAside().empty())
    return "is not safe: " + review_->setAside()[0].reason;
  return keptInclude_.empty() ? "would save too little for the edits that it takes"
                              : "would save too little: " + keptInclude_;
}

std::vector<LineEdit> SplitTrial::edits() const {
  const std::string& oldPath = original_.pathOf(oldHeader_);
  std::vector<LineEdit> ofOld;
  std::vector<LineEdit> ofNew;
  std::vector<LineEdit> edits;
  for (const LineEdit& edit : review_->edits())
    (edit.file == oldPath ? ofOld : edit.file == newPath() ? ofNew : edits).push_back(edit);
  TracedText lines = carving_.oldHeader;
  applyEdits(lines, ofOld);
  std::erase_if(lines, [](const TracedLine& line) { return line.isTemporary; });
  append(edits, editsLeadingTo(lines, graph_.text().lines.size(), oldPath));
  lines = carving_.newHeader;
  applyEdits(lines, ofNew);
  edits.push_back({newPath(), 1, 0, joinedLines(lines)});
  std::ranges::sort(edits);
  return edits;
}

}  // namespace includelens::advice

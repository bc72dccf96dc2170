#include "graph/advice/review/review.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "graph/advice/plan/header_choice.hpp"
#include "graph/patch/patch.hpp"
#include "graph/scan/module_graph.hpp"
#include "graph/support/sorted.hpp"

namespace includelens::advice {
namespace {

/// Each such repair costs a bisection, and a line that many sources need for no visible reason should stay.
constexpr int maxBlindRepairs = 3;

bool hasFile(const Review::Inputs& inputs, NodeId file) {
  return std::ranges::binary_search(inputs, file, {}, &Review::Inputs::value_type::first);
}

}  // namespace

Review::Review(const Project& project, Needs needs, std::vector<Removal> removals, bool keepsUnprofitable,
               const TaskControl& control, PriorChange prior)
    : project_(project),
      control_(control),
      keepsUnprofitable_(keepsUnprofitable),
      prior_(std::move(prior)),
      needs_(std::move(needs)),
      writer_(project, needs_),
      removals_(std::move(removals)) {
  for (const Removal& lines : removals_) writer_.reserve(lines);
  refresh();
}

// An item's repairs may serve later items, so the rest are planned again whenever one is dropped.
void Review::replan() {
  for (std::size_t planned = SIZE_MAX; planned != removals_.size();) {
    planned = removals_.size();
    Plan plan = repairAll(project_, needs_, removals_);
    removals_.clear();
    for (const PlannedItem& item : plan.items) {
      // An item that was chosen beside others may save less alone, so half the price will do.
      const bool pays =
          keepsUnprofitable_ || 2 * item.gain > priceOf(project_, needs_, item.lines, item.repairs);
      if (isDisabled(project_, needs_, item.lines, item.repairs)) {
        setAside_.push_back({item.lines, false, "it needs a kind of edit that the settings turn off"});
      } else if (pays) {
        removals_.push_back(item.lines);
      } else if (!item.repairs.empty()) {
        const Repair last = item.repairs.back();
        setAside_.push_back({item.lines, false,
                             "the includes that it must add cost more than it saves: " +
                                 needText(project_, needs_[last.holder][last.need])});
      }
    }
    for (const auto& [line, repair] : plan.impossible) {
      setAside_.push_back({{line}, false, needText(project_, needs_[repair.holder][repair.need])});
    }
    items_ = std::move(plan.items);
  }
  const auto lacksEssential = [&](const Removal& lines) {
    return std::ranges::count(lines, prior_.essential) == 0;
  };
  if (prior_.essential && std::ranges::all_of(removals_, lacksEssential)) {
    removals_.clear();
    items_.clear();
  }
}

void Review::refresh() {
  replan();
  const Scan& original = project_.scan();
  edits_ = writer_.editsOf(items_);
  added_ = writer_.includesAddedBy(items_);
  const ReplacedTexts earlier = std::exchange(texts_, textsAfter(project_, edits_));
  hashes_.clear();
  for (const NodeId file : prior_.files) {
    if (!items_.empty()) hashes_[file] = 0;
  }
  for (const auto& [path, text] : texts_) hashes_[*project_.find(path)] = std::hash<std::string>()(*text);
  edited_ = (edited_ ? *edited_ : original)
                .updated(changesBetween(project_, earlier, texts_), {control_.jobs, control_.stop});
}

std::vector<NodeId> Review::editedFiles() const {
  const auto files = std::views::keys(hashes_);
  return {files.begin(), files.end()};
}

Review::Inputs Review::inputsAmong(const std::function<bool(NodeId)>& isRead) const {
  Inputs inputs;
  for (const auto& [file, hash] : hashes_) {
    if (isRead(file)) inputs.emplace_back(file, hash);
  }
  return inputs;
}

Review::Inputs Review::inputsOf(UnitIndex unit) const {
  const std::vector<UnitIndex> units = project_.scan().modules().withProviders(unit);
  return inputsAmong([&](NodeId file) {
    const std::span<const UnitIndex> readers = edited_->readersOf(project_.scanned(file));
    return std::ranges::any_of(units,
                               [&](UnitIndex one) { return std::ranges::binary_search(readers, one); });
  });
}

Review::Inputs Review::inputsOfFile(NodeId file) const {
  NodeSet reach = project_[file].reach;
  for (bool grew = true; std::exchange(grew, false);) {
    for (const AddedInclude& added : added_) {
      if (!reach.has(added.file) || reach.has(added.header)) continue;
      reach.addAll(project_[added.header].reach);
      grew = true;
    }
  }
  return inputsAmong([&](NodeId edited) { return reach.has(edited); });
}

std::set<NodeId> Review::filesEditedBy(const PlannedItem& item) const {
  std::set<NodeId> files(prior_.files.begin(), prior_.files.end());
  for (const NodeLine line : item.lines) files.insert(line.file);
  for (const Repair repair : item.repairs) files.insert(siteOf(project_, needs_, repair));
  return files;
}

bool Review::learn(NodeId holder, const Need& need) {
  const bool known = std::ranges::any_of(needs_[holder], [&](const Need& other) {
    return std::ranges::equal(other.providers, need.providers) && other.beforeLine == need.beforeLine &&
           other.forwardOf == nullptr && !other.isDoubt;
  });
  if (!known) needs_.add(holder, {&need, 1});
  return !known;
}

std::vector<Repair> Review::waivableRepairs() const {
  std::vector<Repair> repairs;
  for (const PlannedItem& item : items_) append(repairs, item.repairs);
  std::erase_if(repairs, [&](Repair repair) { return !needs_[repair.holder][repair.need].mayBeWaived; });
  return sortedUnique(std::move(repairs));
}

bool Review::waiveIfPassing(Repair repair, const Test& test) {
  std::vector<PlannedItem> without = items_;
  for (PlannedItem& item : without) std::erase(item.repairs, repair);
  const std::vector<LineEdit> fewer = writer_.editsOf(without);
  if (fewer == edits_ || !test(fewer)) return false;
  std::vector<Need> needs = needs_[repair.holder];
  needs.erase(needs.begin() + repair.need);
  needs_.set(repair.holder, std::move(needs));
  refresh();
  return true;
}

std::optional<NodeLine> Review::culpritIn(const Inputs& inputs, const Test& test) {
  Removal suspects;
  for (const Removal& lines : removals_) {
    for (const NodeLine line : lines) {
      if (hasFile(inputs, line.file)) suspects.push_back(line);
    }
  }
  if (suspects.empty()) return {};
  std::size_t sound = 0;
  for (std::size_t unsound = suspects.size(); unsound - sound > 1;) {
    const std::size_t middle = (sound + unsound) / 2;
    PlannedItem trial{{suspects.begin(), suspects.begin() + static_cast<std::ptrdiff_t>(middle)}};
    Outcome outcome = Draft(project_, needs_).remove(trial.lines);
    trial.repairs = std::move(outcome.repairs);
    const bool passes = !outcome.impossible && test(writer_.editsOf({&trial, 1}));
    (passes ? sound : unsound) = middle;
  }
  return suspects[sound];
}

bool Review::restoreFor(NodeId source, NodeLine culprit, const std::string& failure) {
  const NodeId target = project_.targetAt(culprit);
  const bool included =
      std::ranges::find(project_[source].links, target, &NodeLink::target) != project_[source].links.end();
  if (included || !project_.mayEdit(source) || !mayInclude(project_, source, target) ||
      ++blamed_[culprit] > maxBlindRepairs) {
    return false;
  }
  const std::uint32_t arrival = project_.lineBringing(source, culprit.file);
  return learn(source, {.providers = project_.keep(target),
                        .header = target,
                        .user = source,
                        .reason = project_.keep("without it, " + failure),
                        .beforeLine = lineAfter(arrival),
                        .repairLine = arrival,
                        .isHidden = true,
                        .mayBeWaived = true});
}

void Review::blame(NodeId source, const Inputs& inputs, const Test& test, const std::string& failure) {
  const bool blamesPrior = !prior_.files.empty() && !test({});
  const std::optional<NodeLine> culprit = blamesPrior ? std::nullopt : culpritIn(inputs, test);
  if (!culprit) {  // No removal causes the failure, so a repair or the prior change does.
    const auto isInput = [&](NodeId file) { return hasFile(inputs, file); };
    const auto reasonFor = [&](const PlannedItem& item) {
      return std::ranges::any_of(filesEditedBy(item), isInput) ? failure : "";
    };
    setAsideWhere(reasonFor, false);
    return;
  }
  if (!restoreFor(source, *culprit, failure)) {
    for (Removal& lines : removals_) std::erase(lines, *culprit);
    std::erase(removals_, Removal());
    setAside_.push_back({{*culprit}, false, failure});
  }
  refresh();
}

bool Review::setAsideWhere(const std::function<std::string(const PlannedItem&)>& reasonFor,
                           std::optional<bool> verified) {
  const std::size_t before = setAside_.size();
  for (const PlannedItem& item : items_) {
    std::string reason = reasonFor(item);
    if (reason.empty()) continue;
    std::erase(removals_, item.lines);
    setAside_.push_back({item.lines, verified, std::move(reason)});
  }
  if (setAside_.size() == before) return false;
  refresh();
  return true;
}

}  // namespace includelens::advice

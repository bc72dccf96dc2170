#include "graph/advice/review.hpp"

#include <algorithm>
#include <utility>

#include "graph/advice/patch.hpp"

namespace includelens::advice {
namespace {

/// Each costs a bisection, and a line that sources need so often for no visible reason had better stay.
constexpr int mostBlindRepairs = 3;

}  // namespace

Review::Review(const Project& project, Needs needs, std::vector<Removal> removals, bool keepsIdle,
               const TaskControl& control)
    : project_(project),
      control_(control),
      keepsIdle_(keepsIdle),
      needs_(std::move(needs)),
      writer_(project, needs_),
      removals_(std::move(removals)) {
  for (const Removal& lines : removals_) writer_.reserve(lines);
  refresh();
}

// An item's repairs may serve later ones, so the rest are planned anew whenever one goes.
void Review::replan() {
  for (std::size_t planned = SIZE_MAX; planned != removals_.size();) {
    planned = removals_.size();
    Plan plan = repairAll(project_, needs_, removals_);
    removals_.clear();
    for (const PlannedItem& item : plan.items) {
      if (keepsIdle_ || item.gain > 0) {
        removals_.push_back(item.lines);
      } else if (!item.repairs.empty()) {
        const Repair last = item.repairs.back();
        setAside_.push_back(
            {item.lines, false,
             "its repairs leave no saving: " + needText(project_, needs_[last.holder][last.need])});
      }
    }
    for (auto& [lines, repair] : plan.impossible) {
      setAside_.push_back({std::move(lines), false, needText(project_, needs_[repair.holder][repair.need])});
    }
    items_ = std::move(plan.items);
  }
}

void Review::refresh() {
  replan();
  const Scan& original = project_.scan();
  const ReplacedTexts earlier = std::exchange(texts_, textsAfter(original, writer_.editsOf(items_)));
  ScanChanges changes;
  for (const auto& [path, text] : earlier) {
    if (texts_.contains(path)) continue;
    changes.replaced[path] = std::make_shared<const std::string>(original.textOf(*original.find(path)));
  }
  hashes_.clear();
  for (const auto& [path, text] : texts_) {
    hashes_[*original.find(path)] = std::hash<std::string>()(*text);
    if (!earlier.contains(path) || *earlier.at(path) != *text) changes.replaced[path] = text;
  }
  edited_ = (edited_ ? *edited_ : original).updated(changes, {control_.jobs, control_.stop});
}

Review::Inputs Review::inputsOf(UnitIndex unit) const {
  Inputs inputs;
  for (const auto& [file, hash] : hashes_) {
    if (std::ranges::binary_search(edited_->readersOf(file), unit)) inputs.emplace_back(file, hash);
  }
  return inputs;
}

std::set<UnitIndex> Review::unitsAtRisk(const PlannedItem& item) {
  std::set<UnitIndex> units;
  for (const LineEdit& edit : writer_.editsOf({&item, 1})) {
    const std::span<const UnitIndex> readers = project_.scan().readersOf(*project_.scan().find(edit.path));
    units.insert(readers.begin(), readers.end());
  }
  return units;
}

bool Review::learn(FileId holder, Need need) {
  const bool known = std::ranges::any_of(needs_[holder], [&](const Need& other) {
    return other.providers == need.providers && other.beforeLine == need.beforeLine && other.forward.empty();
  });
  if (!known) needs_[holder].push_back(std::move(need));
  return !known;
}

std::uint32_t Review::lineBringing(FileId source, FileId file) const {
  const std::vector<Link>& links = project_[source].links;
  const auto link = std::ranges::find_if(
      links, [&](const Link& one) { return one.line > 0 && project_[one.target].reach.has(file); });
  return link == links.end() ? anyLine : link->line;
}

std::optional<FileLine> Review::culpritIn(UnitIndex unit, const Test& test) {
  Removal suspects;
  for (const Removal& lines : removals_) {
    for (const FileLine line : lines) {
      if (std::ranges::binary_search(project_.scan().readersOf(line.file), unit)) suspects.push_back(line);
    }
  }
  if (suspects.empty()) return {};
  std::size_t sound = 0;
  for (std::size_t unsound = suspects.size(); unsound - sound > 1;) {
    const std::size_t middle = (sound + unsound) / 2;
    PlannedItem trial{{suspects.begin(), suspects.begin() + static_cast<std::ptrdiff_t>(middle)}};
    Outcome outcome = Draft(project_, needs_).remove(trial.lines);
    trial.repairs = std::move(outcome.repairs);
    const bool passes =
        !outcome.impossible && test(textsAfter(project_.scan(), writer_.editsOf({&trial, 1})));
    (passes ? sound : unsound) = middle;
  }
  return suspects[sound];
}

bool Review::restoreFor(FileId source, FileLine culprit, const std::string& failure) {
  const FileId target = project_.targetAt(culprit);
  const bool included =
      std::ranges::find(project_[source].links, target, &Link::target) != project_[source].links.end();
  if (included || !project_[source].editable || !project_[target].includable ||
      ++blamed_[culprit] > mostBlindRepairs) {
    return false;
  }
  const std::uint32_t arrival = lineBringing(source, culprit.file);
  return learn(source, {.providers = {target},
                        .header = target,
                        .user = source,
                        .beforeLine = lineAfter(arrival),
                        .reason = "without it, " + failure,
                        .repairLine = arrival});
}

void Review::blame(UnitIndex unit, const Test& test, const std::string& failure) {
  const std::optional<FileLine> culprit = culpritIn(unit, test);
  if (!culprit) {  // The unit reads repairs only, so one of those does the harm.
    setAsideWhere([&](const PlannedItem& item) { return unitsAtRisk(item).contains(unit) ? failure : ""; },
                  false);
    return;
  }
  if (!restoreFor(project_.scan().sourceOf(unit), *culprit, failure)) {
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

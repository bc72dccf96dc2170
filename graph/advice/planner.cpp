#include "graph/advice/planner.hpp"

#include <algorithm>
#include <queue>
#include <set>

namespace includelens::advice {
namespace {

/// An edit has to save this share of the build, and a quarter as much again for each repair.
constexpr std::int64_t buildsPerLeastGain = 50'000;
constexpr std::size_t largestGroup = 16;
constexpr int mostRounds = 4;
/// Each piece of advice costs a rescan, and nobody reviews more of them at once.
constexpr std::size_t mostSteps = 400;

struct Step {
  Removal lines;
  std::int64_t gain = 0;
};

class Planner {
public:
  Planner(const Project& project, const Needs& needs, const TaskControl& control)
      : project_(project), needs_(needs), control_(control), draft_(project, needs) {}

  /// In the order of choosing; each gain presumes the earlier steps.
  std::vector<Step> run() {
    findCandidates();
    for (int round = 0; round < mostRounds && steps_.size() < mostSteps; ++round) {
      const std::size_t before = steps_.size();
      chooseRound();
      if (steps_.size() == before) break;
    }
    return std::move(steps_);
  }

private:
  // Lines that only save together tend to share a file, or to bring the same header.
  void findCandidates() {
    std::vector<Removal> byTarget(project_.capacity());
    for (const FileId file : project_.scan().files()) {
      Removal inFile;
      for (const Link& link : project_[file].links) {
        const FileLine line{file, link.line};
        if (hindranceTo(project_, needs_, line) || (!inFile.empty() && inFile.back() == line)) continue;
        candidates_.push_back({line});
        inFile.push_back(line);
        byTarget[link.target].push_back(line);
      }
      addGroup(std::move(inFile));
    }
    for (const FileId target : project_.scan().files()) {
      if (byTarget[target].empty()) continue;
      addGroup(byTarget[target]);
      Removal wider;
      for (const FileId other : project_.scan().files()) {
        if (byTarget[other].empty() || !project_[other].reach.has(target)) continue;
        if (other != target && 2 * project_[target].reachBytes < project_[other].reachBytes) continue;
        wider.insert(wider.end(), byTarget[other].begin(), byTarget[other].end());
      }
      if (wider.size() > byTarget[target].size()) addGroup(std::move(wider));
    }
  }

  void addGroup(Removal lines) {
    if (lines.size() < 2) return;
    std::ranges::stable_sort(lines, std::greater(),
                             [&](FileLine line) { return project_.scan().readersOf(line.file).size(); });
    lines.resize(std::min(lines.size(), largestGroup));
    candidates_.push_back(std::move(lines));
  }

  std::int64_t leastGain() const { return project_.codeBytes() / buildsPerLeastGain + 1; }

  Outcome trial(const Removal& lines) {
    control_.throwIfCancelled();
    return draft_.tryRemoving(lines);
  }

  /// The gain less the price of the edits; positive if they are worth making.
  std::int64_t worthOf(const Removal& lines, const Outcome& outcome) const {
    if (outcome.impossible) return 0;
    return outcome.gain - leastGain() * std::ssize(lines) - leastGain() * std::ssize(outcome.repairs) / 4;
  }

  /// Drops the lines that have gone already, or that a group is better without. Returns the worth of the
  /// rest.
  std::int64_t prune(Removal& lines) {
    std::erase_if(lines, [&](FileLine line) { return removed_.contains(line) || stuck_.contains(line); });
    if (lines.empty()) return 0;
    const Outcome outcome = trial(lines);
    if (outcome.impossible && lines.size() == 1) stuck_.insert(lines[0]);
    if (outcome.gain < leastGain()) return 0;
    std::int64_t worth = worthOf(lines, outcome);
    for (std::size_t at = lines.size(); at-- > 0 && lines.size() > 1;) {
      Removal fewer = lines;
      fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(at));
      if (const std::int64_t without = worthOf(fewer, trial(fewer)); without >= worth) {
        worth = without;
        lines = std::move(fewer);
      }
    }
    return worth;
  }

  // Ranked by worth for each line, so that lines which save alone stay separate pieces of advice. A rank is
  // checked only when it comes to the top.
  void chooseRound() {
    std::priority_queue<std::pair<std::int64_t, std::size_t>> ranked;
    for (std::size_t index = 0; index < candidates_.size(); ++index) {
      Removal lines = candidates_[index];
      if (const std::int64_t worth = prune(lines); worth > 0)
        ranked.emplace(worth / std::ssize(lines), index);
    }
    while (!ranked.empty() && steps_.size() < mostSteps) {
      const auto [rank, index] = ranked.top();
      ranked.pop();
      Removal lines = candidates_[index];
      const std::int64_t worth = prune(lines);
      if (worth <= 0) continue;
      if (worth / std::ssize(lines) < rank) {
        ranked.emplace(worth / std::ssize(lines), index);
        continue;
      }
      removed_.insert(lines.begin(), lines.end());
      steps_.push_back({lines, draft_.remove(lines).gain});
    }
  }

  const Project& project_;
  const Needs& needs_;
  const TaskControl& control_;
  Draft draft_;
  std::vector<Removal> candidates_;
  std::set<FileLine> removed_;
  std::set<FileLine> stuck_;  ///< Their consumers cannot be repaired.
  std::vector<Step> steps_;
};

/// Advice must make sense alone, so a step that owes most of its gain to an earlier one joins it. One that
/// saves nothing even then is left out.
std::vector<Step> joinDependentSteps(const Project& project, const Needs& needs, std::vector<Step> steps,
                                     const TaskControl& control) {
  std::vector<Step> joined;
  std::vector<Draft> drafts;  // Each has one of `joined` applied.
  Draft untouched(project, needs);
  for (Step& step : steps) {
    control.throwIfCancelled();
    const Outcome alone = untouched.tryRemoving(step.lines);
    std::int64_t best = alone.impossible ? 0 : alone.gain;
    std::size_t host = joined.size();
    for (std::size_t at = 0; at < joined.size() && 2 * best < step.gain; ++at) {
      const Outcome after = drafts[at].tryRemoving(step.lines);
      if (after.impossible || after.gain <= 2 * best) continue;
      best = after.gain;
      host = at;
    }
    if (best <= 0) continue;
    if (host == joined.size()) {
      joined.emplace_back();
      drafts.emplace_back(project, needs);
    }
    drafts[host].remove(step.lines);
    joined[host].lines.insert(joined[host].lines.end(), step.lines.begin(), step.lines.end());
    joined[host].gain += step.gain;
  }
  return joined;
}

}  // namespace

std::vector<Removal> planRemovals(const Project& project, const Needs& needs, const TaskControl& control) {
  std::vector<Step> steps =
      joinDependentSteps(project, needs, Planner(project, needs, control).run(), control);
  std::ranges::stable_sort(steps, std::greater(), &Step::gain);
  std::vector<Removal> removals;
  removals.reserve(steps.size());
  for (Step& step : steps) removals.push_back(std::move(step.lines));
  return removals;
}

Plan repairAll(const Project& project, const Needs& needs, const std::vector<Removal>& removals) {
  Plan plan;
  Draft together(project, needs);
  Draft untouched(project, needs);
  std::set<Repair> all;
  for (const Removal& lines : removals) {
    Outcome alone = untouched.tryRemoving(lines);
    const Outcome joint = alone.impossible ? alone : together.remove(lines);
    if (joint.impossible) {
      plan.impossible.emplace_back(lines, *joint.impossible);
      continue;
    }
    alone.repairs.insert(alone.repairs.end(), joint.repairs.begin(), joint.repairs.end());
    all.insert(alone.repairs.begin(), alone.repairs.end());
    plan.items.push_back({lines, std::move(alone.repairs), alone.gain});
  }
  // Items are compiled together, where one may profit from another's repair for a use that no name shows. So
  // each also carries the repairs that put back something which it takes away.
  for (PlannedItem& item : plan.items) {
    Draft alone(project, needs);
    alone.remove(item.lines);
    for (const Repair repair : all) {
      const Need& need = needs[repair.holder][repair.need];
      const std::span header(&need.header, 1);
      if (need.forward.empty() && untouched.sees(repair.holder, need.beforeLine, header) &&
          !alone.sees(repair.holder, need.beforeLine, header)) {
        item.repairs.push_back(repair);
      }
    }
    std::ranges::sort(item.repairs);
    item.repairs.erase(std::ranges::unique(item.repairs).begin(), item.repairs.end());
  }
  return plan;
}

}  // namespace includelens::advice

#include "graph/advice/plan/planner.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <queue>
#include <set>

#include "graph/support/sorted.hpp"

namespace includelens::advice {
namespace {

/// Each edited file has to save one part in this many of the build, and one in this many of an average unit.
constexpr std::int64_t partsOfBuild = 25'000;
constexpr std::int64_t partsOfUnit = 100;
/// The smallest pieces are dropped while together they save less than one part in this many of the build.
constexpr std::int64_t partsOfBuildUnnoticed = 1000;
constexpr int maxRounds = 4;
/// Each piece of advice costs a rescan, and nobody reviews hundreds of them at once.
constexpr std::size_t maxSteps = 400;
constexpr std::size_t maxStepsInLargestBuilds = 40;
constexpr std::size_t maxUnitRescans = 200'000;
/// This limits `Outcome::work` for each of three tasks: ranking lines, ranking groups, and choosing. Only a
/// large project runs out, after its most promising candidates.
constexpr std::size_t workPerTask = 1'000'000'000;
constexpr std::size_t candidatesPerBatch = 64;

struct Step {
  Removal lines;
  std::int64_t gain = 0;
};

/// A trial is a candidate without the lines that lower its worth.
struct Trial {
  Removal lines;
  std::int64_t worth = 0;  ///< This is the gain minus a charge for each edit.
  bool stuck = false;      ///< It is one line, whose consumers cannot be repaired.
  std::size_t work = 0;
  /// It is set for a group that did not pay, to the worth that all of it would need for its best part to.
  std::optional<std::int64_t> breakEven;

  std::int64_t rank() const { return worth / std::ssize(lines); }
};

class Planner {
public:
  Planner(const Project& project, const Needs& needs, std::vector<Candidate> candidates, std::size_t steps,
          const TaskControl& control)
      : project_(project),
        needs_(needs),
        control_(control),
        candidates_(std::move(candidates)),
        maxSteps_(steps) {
    for (unsigned worker = control.workersFor(candidatesPerBatch); worker > 0; --worker)
      drafts_.emplace_back(project, needs);
    for (std::size_t index = 0; index < candidates_.size(); ++index) {
      (candidates_[index].lines.size() == 1 ? singles_ : groups_).order.push_back(index);
    }
    for (Task* task : {&singles_, &groups_}) {
      std::ranges::stable_sort(task->order, std::greater(),
                               [this](std::size_t index) { return candidates_[index].promise; });
    }
  }

  /// The steps are in the order chosen, and each gain assumes the earlier steps.
  std::vector<Step> run() {
    for (int round = 0; round < maxRounds && canChoose(); ++round) {
      const std::size_t before = steps_.size();
      Ranking ranking;
      rank(singles_, "Trying lines", ranking);
      rank(groups_, "Trying groups of lines", ranking);
      choose(ranking);
      if (steps_.size() == before) break;
    }
    return std::move(steps_);
  }

private:
  struct Task {
    std::vector<std::size_t> order;  ///< These index `candidates_`, the most promising first.
    std::size_t work = 0;
  };
  using Ranking = std::priority_queue<std::pair<std::int64_t, std::size_t>>;

  bool canChoose() const { return steps_.size() < maxSteps_ && choosingWork_ < workPerTask; }

  Removal openLinesOf(std::size_t candidate) const {
    Removal lines = candidates_[candidate].lines;
    std::erase_if(lines, [&](NodeLine line) { return removed_.contains(line) || stuck_.contains(line); });
    return lines;
  }

  Trial tryCandidate(std::size_t index, Draft& draft) const {
    Trial trial{openLinesOf(index)};
    if (trial.lines.empty()) return trial;
    const auto outcomeOf = [&](const Removal& lines) {
      control_.throwIfCancelled();
      Outcome outcome = draft.tryRemoving(lines);
      trial.work += outcome.work;
      return outcome;
    };
    const auto worthOf = [&](const Removal& lines, const Outcome& outcome) -> std::int64_t {
      if (outcome.impossible || isDisabled(project_, needs_, lines, outcome.repairs)) return 0;
      return outcome.gain - priceOf(project_, needs_, lines, outcome.repairs);
    };
    const Outcome whole = outcomeOf(trial.lines);
    trial.stuck = whole.impossible && trial.lines.size() == 1;
    if (whole.gain < pricePerFile(project_)) return trial;
    const std::int64_t wholeWorth = worthOf(trial.lines, whole);
    // Trimming takes a trial for each line, and a round changes the worth of few groups.
    if (const auto earlier = breakEvens_.find(trial.lines);
        earlier != breakEvens_.end() && wholeWorth <= earlier->second)
      return trial;
    trial.worth = wholeWorth;
    for (std::size_t at = trial.lines.size(); at-- > 0 && trial.lines.size() > 1;) {
      Removal fewer = trial.lines;
      fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(at));
      if (const std::int64_t without = worthOf(fewer, outcomeOf(fewer)); without >= trial.worth) {
        trial.worth = without;
        trial.lines = std::move(fewer);
      }
    }
    if (trial.worth <= 0) trial.breakEven = wholeWorth - trial.worth;
    return trial;
  }

  // Candidates are tried in batches, so that where the work runs out does not depend on the threads.
  void rank(Task& task, std::string_view activity, Ranking& ranking) {
    // Groups for different targets often come to the same lines.
    std::set<Removal> distinct;
    std::erase_if(task.order, [&](std::size_t index) { return !distinct.insert(openLinesOf(index)).second; });
    for (std::span<const std::size_t> rest = task.order; !rest.empty() && task.work < workPerTask;) {
      if (control_.progress) control_.progress(activity, task.order.size() - rest.size(), task.order.size());
      std::vector<Trial> trials(std::min(rest.size(), candidatesPerBatch));
      parallelFor(control_, {}, trials.size(), [&](std::size_t item, unsigned worker) {
        trials[item] = tryCandidate(rest[item], drafts_[worker]);
      });
      for (std::size_t item = 0; item < trials.size(); ++item) {
        const Trial& trial = trials[item];
        task.work += trial.work;
        if (trial.breakEven) breakEvens_[openLinesOf(rest[item])] = *trial.breakEven;
        if (trial.stuck) stuck_.insert(trial.lines[0]);
        if (trial.worth > 0) ranking.emplace(trial.rank(), rest[item]);
      }
      rest = rest.subspan(trials.size());
    }
  }

  // Ranking by worth per line keeps lines that save alone as separate pieces of advice. A rank is recomputed
  // only when it reaches the top.
  void choose(Ranking& ranking) {
    while (!ranking.empty() && canChoose()) {
      if (control_.progress) control_.progress("Choosing edits", steps_.size(), maxSteps_);
      const auto [rank, index] = ranking.top();
      ranking.pop();
      const Trial trial = tryCandidate(index, drafts_[0]);
      choosingWork_ += trial.work;
      if (trial.stuck) stuck_.insert(trial.lines[0]);
      if (trial.worth <= 0) continue;
      if (trial.rank() < rank) {
        ranking.emplace(trial.rank(), index);
        continue;
      }
      removed_.insert(trial.lines.begin(), trial.lines.end());
      Step& step = steps_.emplace_back(Step{trial.lines});
      for (Draft& draft : drafts_) step.gain = draft.remove(step.lines).gain;
    }
  }

  const Project& project_;
  const Needs& needs_;
  const TaskControl& control_;
  std::vector<Candidate> candidates_;
  std::size_t maxSteps_;
  std::vector<Draft> drafts_;  ///< Each thread has one, with all the steps applied.
  Task singles_;
  Task groups_;
  std::size_t choosingWork_ = 0;
  std::set<NodeLine> removed_;
  std::set<NodeLine> stuck_;
  std::map<Removal, std::int64_t> breakEvens_;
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
    append(joined[host].lines, step.lines);
    joined[host].gain += step.gain;
  }
  return joined;
}

}  // namespace

std::int64_t pricePerFile(const MergedGraph& graph) {
  const auto units = static_cast<std::int64_t>(graph.scan().unitCount());
  return graph.codeBytes() / std::clamp(partsOfUnit * units, partsOfUnit, partsOfBuild) + 1;
}

// Each line costs a little too, so that none is removed for nothing.
std::int64_t priceOf(const Project& project, const Needs& needs, const Removal& lines,
                     std::span<const Repair> repairs) {
  constexpr std::int64_t linesPerFile = 8;
  std::vector<NodeId> files;
  for (const NodeLine line : lines) files.push_back(line.file);
  for (const Repair repair : repairs) files.push_back(siteOf(project, needs, repair));
  const std::int64_t editedLines = std::ssize(files);
  sortUnique(files);
  const std::int64_t price = pricePerFile(project);
  return price * std::ssize(files) + price * (editedLines - std::ssize(files)) / linesPerFile;
}

bool isDisabled(const Project& project, const Needs& needs, const Removal& lines,
                std::span<const Repair> repairs) {
  const std::vector<AdviceKind>& disabled = project.settings().disabled;
  return !disabled.empty() && std::ranges::any_of(lines, [&](NodeLine line) {
    return std::ranges::count(disabled, kindOf(project, needs, line, repairs)) > 0;
  });
}

std::vector<Removal> planRemovals(const Project& project, const Needs& needs, const BuildCosts& costs,
                                  bool editsPublic, const TaskControl& control) {
  const std::size_t affordable =
      std::clamp(maxUnitRescans / (project.scan().unitCount() + 1), maxStepsInLargestBuilds, maxSteps);
  Planner planner(project, needs, findCandidates(project, needs, costs, editsPublic), affordable, control);
  std::vector<Step> steps = joinDependentSteps(project, needs, planner.run(), control);
  std::ranges::stable_sort(steps, std::greater(), &Step::gain);
  for (std::int64_t dropped = 0; !steps.empty(); steps.pop_back()) {
    dropped += steps.back().gain;
    if (dropped > project.codeBytes() / partsOfBuildUnnoticed) break;
  }
  std::vector<Removal> removals;
  for (Step& step : steps) removals.push_back(std::move(step.lines));
  return removals;
}

Removal withoutLinesThatDoNotPay(const Project& project, const Needs& needs, Removal settled,
                                 const Removal& optional, const TaskControl& control) {
  Draft draft(project, needs);
  const auto worthOf = [&](const Removal& lines) {
    control.throwIfCancelled();
    const Outcome outcome = draft.tryRemoving(lines);
    return outcome.impossible ? INT64_MIN : outcome.gain - priceOf(project, needs, lines, outcome.repairs);
  };
  const std::size_t first = settled.size();
  Removal lines = std::move(settled);
  for (const NodeLine line : optional) {
    lines.push_back(line);
    if (worthOf(lines) == INT64_MIN) lines.pop_back();
  }
  std::int64_t worth = worthOf(lines);
  for (std::size_t at = lines.size(); at-- > first;) {
    Removal fewer = lines;
    fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(at));
    if (const std::int64_t without = worthOf(fewer); without >= worth) {
      worth = without;
      lines = std::move(fewer);
    }
  }
  return lines;
}

Plan repairAll(const Project& project, const Needs& needs, const std::vector<Removal>& removals) {
  Plan plan;
  Draft together(project, needs);
  Draft untouched(project, needs);
  std::set<Repair> all;
  const auto obstacleTo = [&](const Removal& lines) {
    const std::optional<Repair> alone = untouched.tryRemoving(lines).impossible;
    return alone ? alone : together.tryRemoving(lines).impossible;
  };
  const auto add = [&](const Removal& lines) {
    Outcome alone = untouched.tryRemoving(lines);
    const Outcome joint = alone.impossible ? alone : together.remove(lines);
    if (joint.impossible) return false;
    append(alone.repairs, joint.repairs);
    all.insert(alone.repairs.begin(), alone.repairs.end());
    plan.items.push_back({lines, std::move(alone.repairs), alone.gain});
    return true;
  };
  for (const Removal& lines : removals) {
    if (add(lines)) continue;
    // A line that has to stay does not take the rest of its piece with it.
    Removal possible;
    for (const NodeLine line : lines) {
      possible.push_back(line);
      if (const std::optional<Repair> obstacle = obstacleTo(possible)) {
        plan.impossible.emplace_back(line, *obstacle);
        possible.pop_back();
      }
    }
    if (!possible.empty()) add(possible);
  }
  // Items are verified together, so one may pass only because another adds `#include <map>` to a file. To be
  // safe alone, each also carries the other items' repairs that put back a header which it takes away.
  for (PlannedItem& item : plan.items) {
    Draft alone(project, needs);
    alone.remove(item.lines);
    for (const Repair repair : all) {
      const Need& need = needs[repair.holder][repair.need];
      const std::span header(&need.header, 1);
      if (need.forwardOf == nullptr && !need.direct &&
          untouched.sees(repair.holder, need.beforeLine, header) &&
          !alone.sees(repair.holder, need.beforeLine, header)) {
        item.repairs.push_back(repair);
      }
    }
    sortUnique(item.repairs);
  }
  return plan;
}

}  // namespace includelens::advice

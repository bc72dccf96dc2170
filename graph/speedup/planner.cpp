#include "graph/speedup/planner.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "graph/speedup/batch_prover.hpp"
#include "graph/speedup/grouping.hpp"
#include "graph/speedup/header_chooser.hpp"
#include "graph/speedup/plan_file.hpp"
#include "graph/speedup/rehearsal.hpp"
#include "graph/speedup/unit_weights.hpp"
#include "graph/support/input_error.hpp"
#include "graph/support/spelling.hpp"

namespace includelens {
namespace {

/// A source stays alone if it has changed this many times, and that many times as often as the average one.
constexpr std::size_t leastChangesOfBusySource = 5;
constexpr std::size_t timesAverageOfBusySource = 3;

std::vector<BuildTarget> targetsAskedFor(const Scan& scan, const std::string& root,
                                         const std::optional<std::string>& name) {
  std::vector<BuildTarget> targets = targetsOf(scan, root);
  if (!name) return targets;
  std::vector<std::string_view> names;
  for (const BuildTarget& target : targets) names.emplace_back(target.name);
  if (std::ranges::count(names, *name) == 0) throw InputError(unknownNameMessage("target", *name, names));
  std::erase_if(targets, [&](const BuildTarget& target) { return target.name != *name; });
  return targets;
}

std::vector<UnitIndex> unitsOf(std::span<const BuildTarget> targets) {
  std::vector<UnitIndex> units;
  for (const BuildTarget& target : targets) append(units, target.units);
  return units;
}

class SpeedUpPlanner {
public:
  SpeedUpPlanner(const Snapshot& snapshot, const SpeedUpRequest& request, const TaskControl& control)
      : request_(request),
        control_(control),
        earlier_(request.replacesPlan ? readPlanFile(snapshot) : StoredPlan()),
        result_{scanWithoutPlan(snapshot, earlier_, control)},
        scan_(*result_.scan),
        targets_(targetsAskedFor(scan_, snapshot.root(), request.target)),
        guard_(scan_, snapshot.ownership(), unitsOf(targets_), control),
        history_(snapshot.readHistory(control)) {
    for (const BuildTarget& target : targets_) result_.targets.push_back({target});
    for (const UnitIndex unit : scan_.units()) {
      changesOfSources_ += history_.commitsChanging(scan_.pathOf(scan_.sourceOf(unit)));
      ++timesCompiled_[scan_.sourceOf(unit)];
    }
    // The other targets' symbols show what linking a library's member leads to.
    if (request.verify)
      prover_.emplace(snapshot, guard_, request.replacesPlan ? scan_.units() : unitsOf(targets_), control);
  }

  SpeedUpPlan run() {
    if (request_.replacesPlan) planGroups();
    planHeaders();
    for (TargetPlan& plan : result_.targets) weigh(plan);
    sortUnique(result_.withCheckedObjects);
    if (prover_) result_.compilerRuns = prover_->compilerRuns();
    return std::move(result_);
  }

private:
  /// This is a batch that is under test, with what it has lost so far.
  struct Trial {
    TargetPlan* plan = nullptr;
    Batch batch;
    std::vector<LeftOut> culprits;
  };

  std::string whyUncheckable(UnitIndex unit) const {
    if (!scan_.isExact(unit)) return "its scan is inexact; `status` says why";
    return prover_ ? prover_->whyUnproved(unit) : "";
  }

  std::string reasonToStayAlone(UnitIndex unit) const {
    const FileId source = scan_.sourceOf(unit);
    const std::size_t changes = history_.commitsChanging(scan_.pathOf(source));
    if (std::string reason = whyUncheckable(unit); !reason.empty()) return reason;
    if (!guard_.ownership().isProjectFile(scan_.pathOf(source)))
      return "it is generated, or no file of the project";
    if (timesCompiled_.at(source) > 1) return "several targets compile it";
    if (changes >= leastChangesOfBusySource &&
        changes * scan_.unitCount() >= timesAverageOfBusySource * changesOfSources_)
      return fmt::format("it changes often: {} of the last {} commits", changes, history_.commits);
    if (!prover_ && guard_[source].definesObjects)
      return "it defines objects, whose initialisers only verifying can judge";
    return linkFacts_.reasonsToStayAlone.contains(unit) ? linkFacts_.reasonsToStayAlone.at(unit) : "";
  }

  std::vector<std::vector<UnitIndex>> earlierGroupsOf(const BuildTarget& target) const {
    std::vector<std::vector<UnitIndex>> groups;
    for (const StoredPlan::Group& group : earlier_.groups) {
      if (group.target == target.name) groups.push_back(sortedUnique(group.unitsIn(scan_)));
    }
    return groups;
  }

  void planGroups() {
    if (prover_) linkFacts_ = prover_->linkFacts(targets_);
    std::vector<std::vector<UnitIndex>> open(targets_.size());
    for (std::size_t at = 0; at < targets_.size(); ++at) {
      TargetPlan& plan = result_.targets[at];
      if (plan.target.system != BuildSystem::cmake || plan.target.isJoined) continue;
      for (const UnitIndex unit : plan.target.unitsWithOwnFlags)
        plan.alone.push_back({unit, "it has flags of its own, or uses modules"});
      for (const UnitIndex unit : plan.target.units) {
        std::string reason =
            plan.target.units.size() == 1 ? "it is the target's only source" : reasonToStayAlone(unit);
        if (reason.empty()) {
          open[at].push_back(unit);
        } else {
          plan.alone.push_back({unit, std::move(reason)});
        }
      }
    }
    // A source that fails in one group gets a second try, with others that have failed.
    formAndTestGroups(open, true);
    formAndTestGroups(open, false);
    for (TargetPlan& plan : result_.targets) {
      std::ranges::sort(plan.alone, {}, &LeftOut::unit);
      std::ranges::sort(plan.groups, {}, [this](const std::vector<UnitIndex>& group) {
        return scan_.pathOf(scan_.sourceOf(group[0]));
      });
    }
  }

  /// Leaves in `open` the units of each target that failed in a new group.
  void formAndTestGroups(std::vector<std::vector<UnitIndex>>& open, bool isFirstTry) {
    std::vector<std::vector<std::vector<UnitIndex>>> earlier(targets_.size());
    std::vector<TargetPlan> formed(targets_.size());
    parallelFor(control_, "Forming groups", targets_.size(), [&](std::size_t at, unsigned) {
      if (isFirstTry) earlier[at] = earlierGroupsOf(targets_[at]);
      formGroups(
          guard_,
          {sortedUnique(std::exchange(open[at], {})), linkFacts_.classes, earlier[at], scan_.unitCount()},
          formed[at], control_);
    });
    std::vector<Trial> trials;
    for (std::size_t at = 0; at < targets_.size(); ++at) {
      // After a failure, that is the better reason.
      if (isFirstTry) append(result_.targets[at].alone, formed[at].alone);
      for (const std::vector<UnitIndex>& group : formed[at].groups)
        trials.push_back({&result_.targets[at], {group}});
    }
    test(trials, "Compiling the groups");
    for (Trial& trial : trials) {
      TargetPlan& plan = *trial.plan;
      const std::size_t at = &plan - result_.targets.data();
      if (trial.batch.units.size() == 1)
        trial.culprits.push_back({trial.batch.units[0], "the others of its group had to leave"});
      for (const LeftOut& culprit : isFirstTry ? std::span(trial.culprits) : std::span<LeftOut>()) {
        plan.alone.push_back(culprit);
        if (std::ranges::none_of(earlier[at], [&](const auto& group) { return holds(group, culprit.unit); }))
          open[at].push_back(culprit.unit);
      }
      if (trial.batch.units.size() < 2) continue;
      std::erase_if(plan.alone, [&](const LeftOut& one) { return holds(trial.batch.units, one.unit); });
      plan.groups.push_back(trial.batch.units);
    }
  }

  /// Takes units out of each batch until it passes. One with headers keeps the rest untested.
  void test(std::vector<Trial>& trials, std::string_view activity) {
    const auto isSettled = [](const Trial& trial) {
      return trial.batch.headers.empty() ? trial.batch.units.size() < 2 : !trial.culprits.empty();
    };
    const auto takeOut = [](Trial& trial, const LeftOut& culprit) {
      std::erase(trial.batch.units, culprit.unit);
      trial.culprits.push_back(culprit);
    };
    std::vector<Trial*> pending;
    for (Trial& trial : trials) pending.push_back(&trial);
    while (!pending.empty()) {
      std::vector<Batch> batches;
      for (const Trial* trial : pending) batches.push_back(trial->batch);
      const std::vector<std::optional<LeftOut>> changes = rehearse(guard_, batches, control_);
      parallelFor(control_, prover_ ? activity : "", pending.size(), [&](std::size_t at, unsigned) {
        const std::vector<LeftOut> culprits = changes[at] ? std::vector{*changes[at]}
                                              : prover_   ? prover_->prove(batches[at])
                                                          : std::vector<LeftOut>();
        for (const LeftOut& culprit : culprits) takeOut(*pending[at], culprit);
        if (culprits.empty() || isSettled(*pending[at])) pending[at] = nullptr;
      });
      std::erase(pending, nullptr);
    }
  }

  /// Libraries that compile alike can share a precompiled header. A program's flags may differ when it is
  /// configured otherwise, as with `-fPIE`.
  std::string sharingKeyOf(const BuildTarget& target) const {
    const bool isProgram = std::ranges::any_of(target.units, [&](UnitIndex unit) {
      return std::ranges::count(guard_[scan_.sourceOf(unit)].declarations, "main", &FileTraits::Name::text) >
             0;
    });
    const bool mayShare = request_.replacesPlan && target.system == BuildSystem::cmake && !isProgram &&
                          target.isCplusplus && !target.hasOtherLanguages;
    return (mayShare ? target.flags : target.name) + '\n' +
           scan_.database().entries[target.units[0]].configuration;
  }

  void planHeaders() {
    std::map<std::string, std::vector<TargetPlan*>> sharers;
    for (TargetPlan& plan : result_.targets) {
      if (!plan.target.isPrecompiled && !plan.target.units.empty())
        sharers[sharingKeyOf(plan.target)].push_back(&plan);
    }
    std::vector<std::vector<TargetPlan*>> sets;
    for (auto& [key, plans] : sharers) sets.push_back(std::move(plans));
    parallelFor(control_, "Choosing headers", sets.size(), [&](std::size_t set, unsigned) {
      for (TargetPlan* plan : sets[set]) plan->headerSet = set;
      chooseHeaders(guard_, history_, sets[set], control_);
    });
    std::vector<Trial> trials;
    for (TargetPlan& plan : result_.targets) {
      for (Batch& batch : plan.batches()) {
        if (batch.headers.empty()) continue;
        if (std::string reason = whyUncheckable(batch.units[0]); !reason.empty()) {
          goWithoutHeaders(plan, {batch.units[0], std::move(reason)});
        } else {
          trials.push_back({&plan, std::move(batch)});
        }
      }
    }
    test(trials, "Compiling with the headers");
    for (const Trial& trial : trials) {
      if (!trial.culprits.empty()) goWithoutHeaders(*trial.plan, trial.culprits[0]);
    }
  }

  /// A group cannot go without the header, so then its whole target has to.
  void goWithoutHeaders(TargetPlan& plan, const LeftOut& culprit) const {
    if (plan.headers.empty()) return;
    const std::int64_t units = plan.headersSave.units;
    if (units > 1 &&
        std::ranges::none_of(plan.groups, [&](const auto& group) { return holds(group, culprit.unit); })) {
      plan.withoutHeaders.push_back(culprit);
      plan.headersSave = {plan.headersSave * (units - 1) / units, units - 1};
      return;
    }
    plan.headersRefusedBecause =
        fmt::format("{}: {}", guard_.shown(scan_.sourceOf(culprit.unit)), culprit.reason);
    plan.headers.clear();
    plan.withoutHeaders.clear();
    plan.headersSave = {};
  }

  void weigh(TargetPlan& plan) {
    const auto costOf = [this](std::span<const UnitIndex> units) { return totalOf(weightsOf(scan_, units)); };
    for (const UnitIndex& unit : plan.target.units) plan.cost += costOf({&unit, 1});
    for (const std::vector<UnitIndex>& group : plan.groups) {
      plan.groupsSave += {-costOf(group)};
      for (const UnitIndex& unit : group) {
        plan.groupsSave += {costOf({&unit, 1}), 1};
        if (guard_[scan_.sourceOf(unit)].definesObjects) result_.withCheckedObjects.push_back(unit);
      }
    }
  }

  const SpeedUpRequest& request_;
  const TaskControl& control_;
  StoredPlan earlier_;
  SpeedUpPlan result_;
  const Scan& scan_;
  std::vector<BuildTarget> targets_;
  JoinGuard guard_;
  ChangeHistory history_;
  std::size_t changesOfSources_ = 0;
  std::map<FileId, int> timesCompiled_;
  std::optional<BatchProver> prover_;
  LinkFacts linkFacts_;
};

}  // namespace

SpeedUpPlan planSpeedUp(const Snapshot& snapshot, const SpeedUpRequest& request, const TaskControl& control) {
  return SpeedUpPlanner(snapshot, request, control).run();
}

std::vector<PrecompiledHeader> headersOf(const SpeedUpPlan& plan) {
  std::vector<PrecompiledHeader> headers;
  for (const TargetPlan& target : plan.targets) {
    for (const PrecompiledHeader& header : target.headers) {
      const auto known = std::ranges::find(headers, header.file, &PrecompiledHeader::file);
      if (known == headers.end()) {
        headers.push_back(header);
      } else {
        known->saves += header.saves;
      }
    }
  }
  std::ranges::stable_sort(headers, std::greater(),
                           [](const PrecompiledHeader& one) { return one.saves.codeBytes; });
  return headers;
}

}  // namespace includelens

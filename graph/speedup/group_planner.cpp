#include "graph/speedup/group_planner.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "graph/speedup/grouping.hpp"

namespace includelens {
namespace {

/// A source stays alone if it has changed this many times, and that many times as often as the average one.
constexpr std::size_t leastChangesOfBusySource = 5;
constexpr std::size_t timesAverageOfBusySource = 3;

// CMake keeps the group with the source, so a static and a shared library of the same sources get the same
// groups. The units of one source are called twins here. The first is planned for, and the others follow it.
class GroupPlanner {
public:
  GroupPlanner(BatchTester& tester, const ChangeHistory& history, const StoredPlan& earlier,
               std::span<TargetPlan> plans)
      : tester_(tester), guard_(tester.guard), scan_(guard_.scan()), history_(history), plans_(plans) {
    std::vector<BuildTarget> targets;
    for (TargetPlan& plan : plans) {
      targets.push_back(plan.target);
      if (plan.target.system != BuildSystem::cmake || plan.target.isJoined) continue;
      for (const UnitIndex unit : plan.target.units) planOf_[unit] = &plan;
      for (const UnitIndex unit : plan.target.unitsWithOwnFlags)
        plan.alone.push_back({unit, "it has flags of its own, or uses modules"});
    }
    for (const UnitIndex unit : scan_.units()) {
      changesOfSources_ += history.commitsChanging(scan_.pathOf(scan_.sourceOf(unit)));
      twins_[scan_.sourceOf(unit)].push_back(unit);
    }
    for (auto& [source, twins] : twins_)
      std::ranges::sort(twins, {}, [this](UnitIndex unit) { return planOf(unit); });
    for (const StoredPlan::Group& group : earlier.groups) {
      const std::vector<UnitIndex> units = sortedUnique(group.unitsIn(scan_));
      if (!units.empty()) earlier_[planOf(units[0])].push_back(units);
    }
    if (tester.prover) linkFacts_ = tester.prover->linkFacts(targets);
  }

  void run() {
    // A source that fails in one group gets a second try, with others that have failed.
    formAndTest(formAndTest(joinableUnits()));
    for (const auto& [unit, plan] : planOf_) {
      if (const auto reason = reasons_.find(scan_.sourceOf(unit)); reason != reasons_.end())
        plan->alone.push_back({unit, reason->second});
    }
    for (TargetPlan& plan : plans_) {
      std::ranges::sort(plan.alone, {}, &LeftOut::unit);
      std::ranges::sort(plan.groups, {}, [this](const std::vector<UnitIndex>& group) {
        return scan_.pathOf(scan_.sourceOf(group[0]));
      });
    }
  }

private:
  using Group = std::vector<UnitIndex>;

  /// Returns null if the unit's target cannot join it.
  TargetPlan* planOf(UnitIndex unit) const { return planOf_.contains(unit) ? planOf_.at(unit) : nullptr; }
  const std::vector<UnitIndex>& twinsOf(UnitIndex unit) const { return twins_.at(scan_.sourceOf(unit)); }
  /// The first reason is kept, since a later try fails mostly for want of neighbours.
  void leaveAlone(const LeftOut& one) { reasons_.try_emplace(scan_.sourceOf(one.unit), one.reason); }

  std::string reasonToStayAlone(UnitIndex unit) const {
    const FileId source = scan_.sourceOf(unit);
    const std::size_t changes = history_.commitsChanging(scan_.pathOf(source));
    if (planOf(twinsOf(unit)[0]) == nullptr) return "another target compiles it too, and cannot join it";
    if (planOf(unit)->target.units.size() == 1) return "it is the only source of its target";
    if (std::string reason = tester_.whyUntestable(unit); !reason.empty()) return reason;
    if (!guard_.ownership().isProjectFile(scan_.pathOf(source)))
      return "it is generated, or no file of the project";
    if (changes >= leastChangesOfBusySource &&
        changes * scan_.unitCount() >= timesAverageOfBusySource * changesOfSources_)
      return fmt::format("it changes often: {} of the last {} commits", changes, history_.commits);
    if (!tester_.prover && !guard_[source].initialiserLines.empty())
      return "it may have static initialisers, which only verifying can judge";
    return linkFacts_.reasonsToStayAlone.contains(unit) ? linkFacts_.reasonsToStayAlone.at(unit) : "";
  }

  /// Returns the first twin of each source that may be joined.
  std::vector<UnitIndex> joinableUnits() {
    for (const auto& [unit, plan] : planOf_) {
      if (std::string reason = reasonToStayAlone(unit); !reason.empty())
        leaveAlone({unit, std::move(reason)});
    }
    std::vector<UnitIndex> units;
    for (const auto& [unit, plan] : planOf_) {
      if (twinsOf(unit)[0] == unit && !reasons_.contains(scan_.sourceOf(unit))) units.push_back(unit);
    }
    return units;
  }

  std::vector<Group> form(std::span<const UnitIndex> units) {
    std::map<std::vector<TargetPlan*>, GroupingRequest> byTargets;
    for (const UnitIndex unit : units) {
      std::vector<TargetPlan*> plans;
      for (const UnitIndex twin : twinsOf(unit)) plans.push_back(planOf(twin));
      const GroupingRequest empty{{}, &linkFacts_.classes, earlier_[plans[0]], scan_.unitCount()};
      byTargets.try_emplace(plans, empty).first->second.units.push_back(unit);
    }
    std::vector<GroupingRequest> requests;
    for (auto& [plans, request] : byTargets) requests.push_back(std::move(request));
    std::vector<Grouping> results(requests.size());
    parallelFor(tester_.control, "Forming groups", requests.size(), [&](std::size_t at, unsigned) {
      results[at] = formGroups(guard_, requests[at], tester_.control);
    });
    std::vector<Group> groups;
    for (const Grouping& result : results) {
      append(groups, result.groups);
      for (const LeftOut& one : result.alone) leaveAlone(one);
    }
    return groups;
  }

  /// Returns the group as each of its targets compiles it.
  std::vector<Batch> batchesOf(const Group& group) const {
    std::vector<Batch> batches(twinsOf(group[0]).size());
    for (std::size_t at = 0; at < batches.size(); ++at) {
      for (const UnitIndex unit : group) batches[at].units.push_back(twinsOf(unit)[at]);
      std::ranges::sort(batches[at].units);
    }
    return batches;
  }

  /// Twins have other flags, and so may read other files, or link otherwise, than the ones that were grouped.
  std::vector<LeftOut> misfitsOf(const Batch& batch) const {
    for (auto unit = batch.units.begin();
         twinsOf(batch.units[0])[0] != batch.units[0] && unit != batch.units.end(); ++unit) {
      for (auto other = batch.units.begin(); other != unit; ++other) {
        if (std::string obstacle = obstacleBetween(guard_, linkFacts_.classes, *unit, *other);
            !obstacle.empty())
          return {{*unit, std::move(obstacle)}};
      }
    }
    return {};
  }

  bool wasJoined(UnitIndex unit) {
    return std::ranges::any_of(earlier_[planOf(unit)],
                               [&](const Group& group) { return holds(group, unit); });
  }

  /// Takes units out of each group until it passes. Returns those that may try another.
  std::vector<UnitIndex> formAndTest(std::span<const UnitIndex> units) {
    std::vector<UnitIndex> failed;
    const auto takeOut = [&](Group& group, const LeftOut& culprit) {
      const UnitIndex first = twinsOf(culprit.unit)[0];
      if (std::erase(group, first) != 0 && !wasJoined(first)) failed.push_back(first);
      leaveAlone(culprit);
    };
    for (std::vector<Group> pending = form(units); !pending.empty();) {
      std::vector<Batch> batches;
      for (const Group& group : pending) append(batches, batchesOf(group));
      const std::vector<std::vector<LeftOut>> culprits = tester_.culpritsOf(batches, "Compiling the groups");
      std::size_t at = 0;
      for (Group& group : std::exchange(pending, {})) {
        const std::size_t size = group.size();
        for (const std::size_t end = at + twinsOf(group[0]).size(); at < end; ++at) {
          for (const LeftOut& culprit : culprits[at].empty() ? misfitsOf(batches[at]) : culprits[at])
            takeOut(group, culprit);
        }
        if (group.size() == size) {
          accept(group);
        } else if (group.size() == 1) {
          takeOut(group, {group[0], "the others of its group had to leave"});
        } else if (!group.empty()) {
          pending.push_back(std::move(group));
        }
      }
    }
    return sortedUnique(std::move(failed));
  }

  void accept(const Group& group) {
    for (const UnitIndex unit : group) reasons_.erase(scan_.sourceOf(unit));
    for (Batch& batch : batchesOf(group)) planOf(batch.units[0])->groups.push_back(std::move(batch.units));
  }

  BatchTester& tester_;
  const JoinGuard& guard_;
  const Scan& scan_;
  const ChangeHistory& history_;
  std::span<TargetPlan> plans_;
  std::map<UnitIndex, TargetPlan*> planOf_;
  std::map<FileId, std::vector<UnitIndex>>
      twins_;  ///< They are in the order of their plans, with null first.
  std::map<const TargetPlan*, std::vector<Group>> earlier_;
  std::size_t changesOfSources_ = 0;
  LinkFacts linkFacts_;
  std::map<FileId, std::string> reasons_;
};

}  // namespace

void planGroups(BatchTester& tester, const ChangeHistory& history, const StoredPlan& earlier,
                std::span<TargetPlan> plans) {
  GroupPlanner(tester, history, earlier, plans).run();
}

}  // namespace includelens

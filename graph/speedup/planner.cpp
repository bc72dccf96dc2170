#include "graph/speedup/planner.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "graph/speedup/group_planner.hpp"
#include "graph/speedup/header_chooser.hpp"
#include "graph/speedup/plan_file.hpp"
#include "graph/speedup/unit_weights.hpp"
#include "graph/support/input_error.hpp"
#include "graph/support/spelling.hpp"

namespace includelens {
namespace {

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
        history_(snapshot.readHistory(control)),
        tester_{guard_, control} {
    for (const BuildTarget& target : targets_) result_.targets.push_back({target});
    // The other targets' symbols show what linking a library's member leads to.
    if (request.verify)
      tester_.prover.emplace(snapshot, guard_, request.replacesPlan ? scan_.units() : unitsOf(targets_),
                             control);
  }

  SpeedUpPlan run() {
    if (request_.replacesPlan) planGroups(tester_, history_, earlier_, result_.targets);
    planHeaders();
    for (TargetPlan& plan : result_.targets) weigh(plan);
    if (tester_.prover) result_.compilerRuns = tester_.prover->compilerRuns();
    return std::move(result_);
  }

private:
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
    std::vector<Batch> batches;
    std::vector<TargetPlan*> owners;
    for (TargetPlan& plan : result_.targets) {
      for (Batch& batch : plan.batches()) {
        if (batch.headers.empty()) continue;
        if (std::string reason = tester_.whyUntestable(batch.units[0]); !reason.empty()) {
          goWithoutHeaders(plan, {batch.units[0], std::move(reason)});
        } else {
          batches.push_back(std::move(batch));
          owners.push_back(&plan);
        }
      }
    }
    const std::vector<std::vector<LeftOut>> culprits =
        tester_.culpritsOf(batches, "Compiling with the headers");
    for (std::size_t at = 0; at < batches.size(); ++at) {
      if (!culprits[at].empty()) goWithoutHeaders(*owners[at], culprits[at][0]);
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
        result_.checkedInitialisers[unit] = guard_[scan_.sourceOf(unit)].initialiserLines.size();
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
  BatchTester tester_;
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

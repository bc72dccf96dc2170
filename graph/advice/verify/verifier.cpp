#include "graph/advice/verify/verifier.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>

#include <fmt/core.h>

#include "graph/advice/verify/lessons.hpp"
#include "graph/commands/vetted_command.hpp"
#include "graph/paths.hpp"

namespace includelens::advice {
namespace {

using Verdict = SyntaxResult::Verdict;

/// Repairing a header voids the passes of its readers. Beyond this many, the failing source is repaired.
constexpr std::ptrdiff_t mostPassesToVoid = 8;

class Verifier {
public:
  Verifier(Review& review, BranchCheck& branches, const TaskControl& control)
      : review_(review),
        branches_(branches),
        project_(review.project()),
        scan_(project_.scan()),
        control_(control),
        mirror_(scan_, project_.root()),
        units_(scan_.unitCount()) {}

  Verification run() {
    for (UnitIndex unit = 0; unit < units_.size(); ++unit) {
      if (review_.inputsOf(unit).empty()) continue;
      units_[unit].skipped = scan_.setups().vettedCommandFor(scan_.database().entries[unit]).refusal;
    }
    const std::vector<UnitIndex> order = compilingOrder();
    while (true) {
      setAsideUnverifiable();
      branches_.enforce();
      const std::vector<UnitIndex> pending = pendingUnits(order);
      if (pending.empty() && !setAsideUnverifiable()) return summary();
      compileUntilFailure(pending);
      for (const UnitIndex unit : pending) mend(unit);
    }
  }

private:
  struct UnitState {
    std::set<Review::Inputs> passedWith;
    Review::Inputs failedWith;
    std::vector<CompilerError> errors;  ///< With those inputs.
    bool compiledBefore = false;
    std::string failedBefore;
    std::string skipped;
  };

  std::vector<UnitIndex> compilingOrder() const {
    std::vector<UnitIndex> order(units_.size());
    for (UnitIndex unit = 0; unit < order.size(); ++unit) order[unit] = unit;
    std::ranges::stable_sort(order, {},
                             [&](UnitIndex unit) { return project_[scan_.sourceOf(unit)].reachBytes; });
    FileSet shown(project_.capacity());
    std::vector<bool> showsMore(order.size());
    for (const UnitIndex unit : order) {
      const FileSet& reach = project_[scan_.sourceOf(unit)].reach;
      reach.forEachNotIn(shown, [&](FileId file) {
        if (project_[file].own && scan_.readersOf(file).size() > 1) showsMore[unit] = true;
      });
      shown.addAll(reach);
    }
    std::ranges::stable_partition(order, [&](UnitIndex unit) { return showsMore[unit]; });
    return order;
  }

  /// Those that passed with earlier texts come last, since the texts may change again.
  std::vector<UnitIndex> pendingUnits(std::vector<UnitIndex> order) const {
    std::erase_if(order, [&](UnitIndex unit) {
      const Review::Inputs inputs = review_.inputsOf(unit);
      const UnitState& state = units_[unit];
      return inputs.empty() || state.passedWith.contains(inputs) || !state.failedBefore.empty() ||
             !state.skipped.empty();
    });
    std::ranges::stable_partition(order, [&](UnitIndex unit) { return units_[unit].passedWith.empty(); });
    return order;
  }

  SyntaxResult compile(UnitIndex unit) {
    ++runs_;
    return checkSyntax(scan_, unit, mirror_, control_);
  }

  void compileUntilFailure(const std::vector<UnitIndex>& pending) {
    mirror_.show(review_.texts());
    std::size_t atRisk = 0;
    for (UnitIndex unit = 0; unit < units_.size(); ++unit) atRisk += review_.inputsOf(unit).empty() ? 0 : 1;
    std::size_t done = atRisk - pending.size();
    std::atomic<bool> failed = false;
    std::mutex reporting;
    parallelFor(control_, {}, pending.size(), [&](std::size_t item, unsigned) {
      if (failed) return;
      if (!compileAndRecord(pending[item])) {
        failed = true;
      } else if (control_.progress) {
        const std::scoped_lock lock(reporting);
        control_.progress("Compiling", ++done, atRisk);
      }
    });
  }

  bool compileAndRecord(UnitIndex unit) {
    UnitState& state = units_[unit];
    Review::Inputs inputs = review_.inputsOf(unit);
    if (inputs == state.failedWith) return false;
    SyntaxResult result = compile(unit);
    state.skipped = std::move(result.reason);
    if (result.verdict == Verdict::passed) {
      state.passedWith.insert(std::move(inputs));
    } else if (result.verdict == Verdict::failed) {
      state.failedWith = std::move(inputs);
      state.errors = std::move(result.errors);
    }
    return result.verdict == Verdict::passed;
  }

  std::string errorText(const CompilerError& error) const {
    if (error.path.empty()) return error.message;
    return fmt::format("{}:{}: {}", displayPath(project_.root(), error.path), error.line, error.message);
  }

  void mend(UnitIndex unit) {
    UnitState& state = units_[unit];
    if (state.failedWith.empty() || state.failedWith != review_.inputsOf(unit)) return;
    if (learnFromErrors(unit)) return review_.refresh();
    if (!compiledBefore(unit)) return;
    const auto compiles = [&](const ReplacedTexts& texts) {
      mirror_.show(texts);
      return compile(unit).verdict == Verdict::passed;
    };
    review_.blame(unit, compiles,
                  fmt::format("{} does not compile: {}", project_.shownPath(scan_.sourceOf(unit)),
                              errorText(state.errors[0])));
  }

  bool compiledBefore(UnitIndex unit) {
    UnitState& state = units_[unit];
    if (state.compiledBefore || !state.passedWith.empty()) return true;
    mirror_.show({});
    SyntaxResult result = compile(unit);
    state.skipped = std::move(result.reason);
    if (result.verdict == Verdict::failed) state.failedBefore = errorText(result.errors[0]);
    return state.compiledBefore = result.verdict == Verdict::passed;
  }

  bool learnFromErrors(UnitIndex unit) {
    const auto mayRepair = [&](FileId header) { return passesVoidedBy(header) <= mostPassesToVoid; };
    bool learnt = false;
    for (Lesson& lesson : lessonsFrom(review_, unit, units_[unit].errors, mayRepair)) {
      learnt |= review_.learn(lesson.holder, std::move(lesson.need));
    }
    return learnt;
  }

  std::ptrdiff_t passesVoidedBy(FileId file) const {
    return std::ranges::count_if(scan_.readersOf(file),
                                 [&](UnitIndex unit) { return !units_[unit].passedWith.empty(); });
  }

  bool setAsideUnverifiable() {
    const auto reasonFor = [&](const PlannedItem& item) -> std::string {
      bool checkable = false;
      for (const UnitIndex unit : review_.unitsAtRisk(item)) {
        if (!units_[unit].skipped.empty()) {
          return fmt::format("{} was not compiled: {}", project_.shownPath(scan_.sourceOf(unit)),
                             units_[unit].skipped);
        }
        checkable |= units_[unit].failedBefore.empty();
      }
      return checkable ? "" : "no unit at risk compiles even without the edits";
    };
    return review_.setAsideWhere(reasonFor, std::nullopt);
  }

  Verification summary() const {
    Verification summary{.compilerRuns = runs_};
    for (UnitIndex unit = 0; unit < units_.size(); ++unit) {
      const UnitState& state = units_[unit];
      const Review::Inputs inputs = review_.inputsOf(unit);
      if (!state.failedBefore.empty()) summary.failedBefore.push_back({unit, state.failedBefore});
      if (!state.skipped.empty()) summary.skipped.push_back({unit, state.skipped});
      summary.unitsAtRisk += inputs.empty() ? 0 : 1;
      summary.unitsPassed += state.passedWith.count(inputs);
    }
    return summary;
  }

  Review& review_;
  BranchCheck& branches_;
  const Project& project_;
  const Scan& scan_;
  const TaskControl& control_;
  Mirror mirror_;
  std::vector<UnitState> units_;
  std::atomic<std::size_t> runs_ = 0;
};

}  // namespace

Verification verifyPlan(Review& review, BranchCheck& branches, const TaskControl& control) {
  return Verifier(review, branches, control).run();
}

}  // namespace includelens::advice

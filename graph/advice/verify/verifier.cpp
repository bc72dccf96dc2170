#include "graph/advice/verify/verifier.hpp"

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>
#include <utility>

#include <fmt/core.h>

#include "graph/advice/verify/code_comparison.hpp"
#include "graph/advice/verify/compilation.hpp"
#include "graph/advice/verify/inert_constants.hpp"
#include "graph/advice/verify/missing_files.hpp"
#include "graph/advice/verify/missing_names.hpp"
#include "graph/advice/verify/subjects.hpp"
#include "graph/scan/module_graph.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/sorted.hpp"

namespace includelens::advice {
namespace {

using Verdict = Compilation::Verdict;

/// Repairing a header makes its readers compile again. Beyond this many, the failing source is repaired.
constexpr std::ptrdiff_t maxPassesToVoid = 8;

/// A check is a subject and what compiling it has shown so far.
struct Check : Subject {
  std::optional<EmittedCode> before;  ///< It is set once the file has compiled without the edits.
  bool skipsOptimisation = false;
  bool widensExceptionRegions = false;
  InertConstants::Lost omitted;  ///< It is compiled without these, before and after the edits.
  bool needsAllConstants = false;
  std::string failedBefore;  ///< This is the first error without the edits.
  std::string skipped;       ///< This says why it cannot be compiled, or why the result proves nothing.

  /// It passed with these inputs, each time dropping these inline definitions.
  std::map<Review::Inputs, std::vector<Symbol>> passes;
  Review::Inputs failedWith;
  std::string failure;                ///< This is how it failed with `failedWith`.
  std::vector<CompilerError> errors;  ///< There are none if it compiled to different code.

  bool isCheckable() const { return failedBefore.empty() && skipped.empty(); }
  driver::CompileOptions options() const {
    return {.skipsOptimisation = skipsOptimisation,
            .widensExceptionRegions = widensExceptionRegions,
            .macros = omitted.macros};
  }
};

struct Finding {
  std::string failure;
  std::vector<CompilerError> errors;
  std::string skipped;
  std::vector<Symbol> dropped;

  bool passed() const { return failure.empty() && skipped.empty(); }
};

class Verifier {
public:
  Verifier(Review& review, BranchCheck& branches, const TaskControl& control)
      : review_(review),
        branches_(branches),
        project_(review.project()),
        scan_(project_.scan()),
        control_(control),
        compiler_(project_, control),
        constants_(project_, compiler_),
        missing_(findMissingFiles(project_)) {
    for (const Subject& subject : subjectsOf(project_)) checks_.push_back({subject});
  }

  Verification run() {
    for (Check* check : pendingChecks()) {
      if (check->isUnit()) check->skipped = compiler_.refusalOf(check->unit);
    }
    while (true) {
      setAsideUnverifiable();
      branches_.enforce();
      if (setAsideUnverifiable()) continue;
      const std::vector<Check*> pending = pendingChecks();
      if (pending.empty() && !reopenOrphaningChecks()) return summary();
      if (!compileUnedited(pending)) continue;
      compileEdited(pending);
      for (Check* check : pending) handleFailure(*check);
    }
  }

private:
  /// The result is empty unless the edits affect the check.
  Review::Inputs inputsOf(const Check& check) const {
    if (check.isUnit()) return review_.inputsOf(check.unit);
    return check.emitsCode() || review_.isEdited(check.file) ? review_.inputsOfFile(check.file)
                                                             : Review::Inputs();
  }

  /// Checks that passed with earlier texts come last, since the texts may change again.
  std::vector<Check*> pendingChecks() {
    std::vector<Check*> pending;
    for (Check& check : checks_) {
      const Review::Inputs inputs = inputsOf(check);
      if (!inputs.empty() && check.isCheckable() && !check.passes.contains(inputs)) pending.push_back(&check);
    }
    std::ranges::stable_partition(pending, [](const Check* check) { return check->passes.empty(); });
    return pending;
  }

  /// Stops starting checks once one fails, and returns whether all succeeded.
  bool forEachUntilFailure(const std::vector<Check*>& checks, std::string_view activity,
                           const std::function<bool(Check&)>& succeeds) {
    std::atomic<bool> failed = false;
    std::mutex reporting;
    std::size_t done = 0;
    parallelFor(control_, {}, checks.size(), [&](std::size_t item, unsigned) {
      if (failed) return;
      if (!succeeds(*checks[item])) {
        failed = true;
      } else if (control_.progress) {
        const std::scoped_lock lock(reporting);
        control_.progress(activity, ++done, checks.size());
      }
    });
    return !failed;
  }

  const std::string& configurationOf(const Check& check) const {
    return scan_.database().entries[check.unit].configuration;
  }

  std::string nameOf(const Check& check) const {
    const std::string& configuration = configurationOf(check);
    return project_.shownPath(check.file) + (configuration.empty() ? "" : " (" + configuration + ")");
  }

  std::string errorText(const CompilerError& error) const {
    if (error.path.empty()) return error.message;
    return fmt::format("{}:{}: {}", displayPath(project_.root(), error.path), error.line, error.message);
  }

  void showUnedited() { compiler_.show(review_.prior().undo); }

  /// The mirror must show no edits. Returns whether it compiled.
  bool recordUnedited(Check& check) {
    check.skipsOptimisation = check.emitsCode() && compiler_.canSkipOptimisation(check.unit);
    Compilation result = compiler_.compile(check, check.options());
    // Some code compiles only when it is optimised.
    if (result.verdict == Verdict::failed && std::exchange(check.skipsOptimisation, false))
      result = compiler_.compile(check, check.options());
    if (result.verdict == Verdict::failed && !check.omitted.macros.empty()) {
      check.omitted = {};
      check.needsAllConstants = true;
      return recordUnedited(check);
    }
    check.skipped = std::move(result.reason);
    if (result.verdict == Verdict::failed) check.failedBefore = errorText(result.errors[0]);
    if (result.verdict == Verdict::passed) check.before = std::move(result.code);
    return check.before.has_value();
  }

  /// Headers are left out, since they need this only if they fail with the edits.
  bool compileUnedited(std::vector<Check*> checks) {
    std::erase_if(checks, [](const Check* check) { return !check->emitsCode(); });
    for (Check* check : checks) {
      if (check->needsAllConstants) continue;
      InertConstants::Lost lost = constants_.lostBy(check->unit, review_.editedScan());
      if (lost.macros != check->omitted.macros) check->before.reset();
      check->omitted = std::move(lost);
    }
    std::erase_if(checks, [](const Check* check) { return check->before.has_value(); });
    if (!checks.empty()) showUnedited();
    return forEachUntilFailure(checks, "Compiling without the edits",
                               [this](Check& check) { return recordUnedited(check); });
  }

  Finding examine(const Check& check) {
    Compilation result = compiler_.compile(check, check.options());
    if (result.verdict == Verdict::unknown) return {.skipped = std::move(result.reason)};
    const std::string name = nameOf(check);
    if (result.verdict == Verdict::failed) {
      return {fmt::format("{} does not compile{}: {}", name, check.isUnit() ? "" : " alone",
                          errorText(result.errors[0])),
              std::move(result.errors)};
    }
    if (!check.emitsCode()) return {};
    CodeComparison comparison = compareCode(*check.before, result.code, compiler_.symbols());
    for (const Symbol helper : check.omitted.helpers) {
      if (std::ranges::count(result.code.blocks, helper, &CodeBlock::name) == 0)
        comparison.dropped.push_back(helper);
    }
    if (comparison.difference.empty()) comparison.difference = orphanAmong(comparison.dropped, check);
    if (comparison.difference.empty()) return {.dropped = std::move(comparison.dropped)};
    return {fmt::format("{} compiles to different code: {}", name, comparison.difference)};
  }

  void compileEdited(const std::vector<Check*>& checks) {
    compiler_.show(review_.edits());
    forEachUntilFailure(checks, "Compiling with the edits", [this](Check& check) {
      Review::Inputs inputs = inputsOf(check);
      if (inputs == check.failedWith) return false;
      Finding finding = examine(check);
      if (finding.passed()) return check.passes.emplace(std::move(inputs), std::move(finding.dropped)).second;
      check.skipped = std::move(finding.skipped);
      if (!finding.failure.empty()) check.failedWith = std::move(inputs);
      check.failure = std::move(finding.failure);
      check.errors = std::move(finding.errors);
      return false;
    });
  }

  void handleFailure(Check& check) {
    const Review::Inputs inputs = inputsOf(check);
    if (inputs.empty() || check.failedWith != inputs) return;
    if (!check.before) {
      showUnedited();
      if (!recordUnedited(check)) return;
    }
    if (retriesWithWiderRegions(check)) return;
    if (learnFromErrors(check)) return review_.refresh();
    const auto passes = [&](std::span<const LineEdit> edits) {
      compiler_.show(edits);
      return examine(check).passed();
    };
    review_.blame(check.file, inputs, passes, check.failure);
  }

  /// Wider regions slow the compiler down, so they are only for a file whose code differs without them.
  bool retriesWithWiderRegions(Check& check) const {
    if (!check.errors.empty() || !compiler_.canWidenExceptionRegions(check.unit) ||
        std::exchange(check.widensExceptionRegions, true)) {
      return false;
    }
    check.before.reset();
    check.failedWith.clear();
    return true;
  }

  bool learnFromErrors(const Check& check) {
    const auto mayRepair = [&](FileId header) { return passesVoidedBy(header) <= maxPassesToVoid; };
    bool learnt = false;
    for (const MissingName& missing : missingNamesIn(review_, check.file, check.errors, mayRepair)) {
      learnt |= review_.learn(missing.holder, missing.need);
    }
    return learnt;
  }

  std::ptrdiff_t passesVoidedBy(FileId file) const {
    return std::ranges::count_if(checks_, [&](const Check& check) {
      return check.emitsCode() && !check.passes.empty() && project_[check.file].reach.has(file);
    });
  }

  /// Says why one of these definitions has to stay, as far as is known yet.
  std::string orphanAmong(const std::vector<Symbol>& dropped, const Check& dropper) const {
    if (dropped.empty() || !knowsAllUnits_) return {};
    for (const Check& other : checks_) {
      if (!other.isUnit() || configurationOf(other) != configurationOf(dropper)) continue;
      for (const Symbol symbol : dropped) {
        if (other.before ? !holds(other.before->undefined, symbol) : other.isCheckable()) continue;
        return fmt::format("{} is no longer defined, and {} {}", symbolText(compiler_.symbols(), symbol),
                           project_.shownPath(other.file),
                           other.before ? "needs it" : "may need it but cannot be compiled");
      }
    }
    return {};
  }

  // An unaffected unit can rely on another's copy of an inline function. Such a copy is seldom dropped, so
  // the other units are compiled only then. Returns whether a check has to run again.
  bool reopenOrphaningChecks() {
    const auto drops = [&](const Check& check) {
      const auto pass = check.passes.find(inputsOf(check));
      return pass != check.passes.end() && !pass->second.empty();
    };
    if (knowsAllUnits_ || std::ranges::none_of(checks_, drops)) return false;
    std::vector<Check*> others;
    for (Check& check : checks_) {
      if (check.isUnit() && !check.before && check.isCheckable()) others.push_back(&check);
    }
    showUnedited();
    forEachUntilFailure(others, "Compiling the other units",
                        [this](Check& check) { return recordUnedited(check); });
    knowsAllUnits_ = true;
    std::size_t reopened = 0;
    for (Check& check : checks_)
      reopened += std::erase_if(check.passes,
                                [&](const auto& pass) { return !orphanAmong(pass.second, check).empty(); });
    return reopened > 0;
  }

  /// Says why this uncheckable file prevents verifying edits to these files. It is empty if it does not.
  std::string obstacleIn(const Check& check, const std::set<FileId>& edited) const {
    const auto reads = [&](FileId file) {
      if (check.isUnit()) return holds(scan_.modules().dependentsOf(file), check.unit);
      return check.emitsCode() ? project_[check.file].reach.has(file) : file == check.file;
    };
    // A file that never compiled alone is not expected to.
    if ((!check.isUnit() && check.skipped.empty()) || std::ranges::none_of(edited, reads)) return {};
    const std::string name = nameOf(check);
    if (!check.skipped.empty()) return fmt::format("{} was not compiled: {}", name, check.skipped);
    return fmt::format("{} fails without the edits too: {}", name, check.failedBefore);
  }

  bool mayBeReachedThroughMissingFile(FileId file) const {
    if (project_[file].units == 0 && !project_[file].unbuilt) return !missing_.empty();
    return std::ranges::any_of(scan_.readersOf(file),
                               [&](UnitIndex unit) { return missing_.contains(unit); });
  }

  bool setAsideUnverifiable() {
    const auto reasonFor = [&](const PlannedItem& item) -> std::string {
      const std::set<FileId> edited = review_.filesEditedBy(item);
      for (const Check& check : checks_) {
        if (check.isCheckable()) continue;
        if (std::string obstacle = obstacleIn(check, edited); !obstacle.empty()) return obstacle;
      }
      if (std::ranges::none_of(edited, [&](FileId file) { return mayBeReachedThroughMissingFile(file); }))
        return {};
      lacksFiles_ = true;
      return "build first; these files are generated or missing: " + namesText(missingNames());
    };
    return review_.setAsideWhere(reasonFor, std::nullopt);
  }

  std::vector<std::string> missingNames() const {
    std::set<std::string> names;
    for (const auto& [unit, name] : missing_) names.insert(name);
    return {names.begin(), names.end()};
  }

  Verification summary() const {
    Verification summary{.compilerRuns = compiler_.runs()};
    for (const Check& check : checks_) {
      if (!check.isUnit()) continue;
      const Review::Inputs inputs = inputsOf(check);
      if (!check.failedBefore.empty()) summary.failedBefore.push_back({check.unit, check.failedBefore});
      if (!check.skipped.empty()) summary.skipped.push_back({check.unit, check.skipped});
      summary.unitsAtRisk += inputs.empty() ? 0 : 1;
      summary.unitsPassed += check.passes.count(inputs);
    }
    std::ranges::sort(summary.failedBefore, {}, &UncheckedUnit::unit);
    std::ranges::sort(summary.skipped, {}, &UncheckedUnit::unit);
    if (lacksFiles_) summary.missingFiles = missingNames();
    return summary;
  }

  Review& review_;
  BranchCheck& branches_;
  const Project& project_;
  const Scan& scan_;
  const TaskControl& control_;
  Compiler compiler_;
  InertConstants constants_;
  std::map<UnitIndex, std::string> missing_;
  std::vector<Check> checks_;
  bool knowsAllUnits_ = false;  ///< Every unit was compiled without the edits, or else one could not be.
  bool lacksFiles_ = false;     ///< Some advice was set aside for `missing_`.
};

}  // namespace

Verification verifyPlan(Review& review, BranchCheck& branches, const TaskControl& control) {
  if (review.items().empty()) return {};
  return Verifier(review, branches, control).run();
}

}  // namespace includelens::advice

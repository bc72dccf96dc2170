#include "graph/advice/review/verifier.hpp"

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "graph/advice/review/check.hpp"
#include "graph/advice/review/missing_names.hpp"
#include "graph/advice/review/subjects.hpp"
#include "graph/advice/review/unverifiable.hpp"
#include "graph/proof/code_comparison.hpp"
#include "graph/proof/compiler.hpp"
#include "graph/proof/inert_constants.hpp"
#include "graph/proof/variants.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/sorted.hpp"

namespace includelens::advice {
namespace {

using Verdict = Compilation::Verdict;

/// Repairing a header makes its readers compile again. Beyond this many, the failing source is repaired.
constexpr std::ptrdiff_t maxPassesToVoid = 8;

/// Variants beyond those that show every change are tried while all the work stays within this many
/// unoptimised builds. That leaves room, within three, to compile the edits again after a variant has failed.
constexpr double affordableBuilds = 2.25;
/// This many code bytes are always affordable. They take a few minutes, and are all that a small project has.
constexpr std::int64_t affordableBytes = 200'000'000;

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
        variants_(project_, control),
        compiler_(project_, control),
        constants_(project_, compiler_),
        unverifiable_(review) {
    const std::vector<Subject> loaded = subjectsOf(project_);
    for (const Subject& subject : loaded) checks_.push_back({subject});
    // A header's failure voids the passes of its readers, so all that is asked of headers comes first.
    for (const Subject& subject : loaded) {
      if (subject.kind != Subject::Kind::header || subject.omitsForcedIncludes) continue;
      if (const std::optional<Subject> again = variants_.underSecondCompiler(subject))
        checks_.push_back({*again});
    }
    std::ranges::stable_partition(checks_, [](const Check& check) { return !check.isLoadedUnit(); });
    for (const Subject& subject : variants_.subjects()) checks_.push_back({subject, /*awaitsSampling=*/true});
  }

  Verification run() {
    for (Check* check : pendingChecks()) {
      if (check->isLoadedUnit()) check->skipped = compiler_.refusalOf(check->unit);
    }
    while (true) {
      unverifiable_.setAside(checks_);
      branches_.enforce();
      if (unverifiable_.setAside(checks_)) continue;
      variants_.followEdits(review_.texts());
      const std::vector<Check*> pending = pendingChecks();
      if (pending.empty() && !reopenOrphaningChecks() && !sampleVariants() && !takeBackUnaskedInclude())
        return summary();
      if (pending.empty() || !compileUnedited(pending)) continue;
      if (Check* failed = firstFailureWithEdits(pending)) handleFailure(*failed);
    }
  }

private:
  /// The result is empty unless the edits affect the check.
  Review::Inputs inputsOf(const Check& check) const {
    if (check.isLoadedUnit()) return review_.inputsOf(check.unit);
    if (check.isScannedVariant())
      return review_.inputsAmong([&](NodeId file) { return variants_.readsWhenEdited(check, file); });
    return check.emitsCode() || review_.isEdited(check.file) ? review_.inputsOfFile(check.file)
                                                             : Review::Inputs();
  }

  bool isVariantAtRisk(const Check& check) {
    return check.isScannedVariant() && !inputsOf(check).empty() && !variants_.isSameAsLoaded(check);
  }

  /// Returns whether there are now more variants to compile. The allowance is granted once, and later calls
  /// add only what shows the changes that repairs have made since.
  bool sampleVariants() {
    std::vector<Check*> atRisk;
    std::vector<SampleCandidate> candidates;
    const std::vector<NodeId> edited = review_.editedFiles();
    for (Check& check : checks_) {
      if (!isVariantAtRisk(check) || !variants_.mayCompile(check)) continue;
      atRisk.push_back(&check);
      candidates.push_back(variants_.asCandidate(check, edited));
      candidates.back().isChosen = !check.awaitsSampling;
    }
    const auto whole =
        static_cast<std::int64_t>(affordableBuilds * static_cast<double>(project_.codeBytes()));
    const std::int64_t allowance = std::max(whole - spent_, affordableBytes);
    chooseSample(candidates, std::exchange(hasSampled_, true) ? 0 : allowance);
    bool added = false;
    for (std::size_t at = 0; at < atRisk.size(); ++at) {
      if (candidates[at].isChosen) added |= std::exchange(atRisk[at]->awaitsSampling, false);
    }
    return added;
  }

  /// Remembered compilations count too, so that a second run chooses the same sample.
  void noteCompiled(const Check& check) {
    spent_ += check.costOfReading(check.isLoadedUnit() ? codeBytesOf(scan_, check.unit)
                                                       : project_[check.file].reachBytes);
  }

  /// Checks that passed with earlier texts come last, since the texts may change again.
  std::vector<Check*> pendingChecks() {
    std::vector<Check*> pending;
    for (Check& check : checks_) {
      if (check.awaitsSampling || !check.isCheckable()) continue;
      const Review::Inputs inputs = inputsOf(check);
      if (!inputs.empty() && !check.passes.contains(inputs)) pending.push_back(&check);
    }
    std::ranges::stable_partition(pending, [](const Check* check) { return check->passes.empty(); });
    return pending;
  }

  /// Returns the first item that fails, or else `items`. Some later ones may have been tried too. Callers
  /// must ignore those, so that the outcome does not depend on timing and a second run needs no other
  /// compilation.
  std::size_t firstFailure(std::size_t items, std::string_view activity,
                           const std::function<bool(std::size_t item)>& succeeds) {
    std::size_t recalled = 0;
    std::atomic<std::size_t> first = items;
    const auto report = [&](std::size_t done) {
      if (control_.progress) control_.progress(activity, done, items);
    };
    compiler_.withoutRunning([&] {
      while (recalled < items && succeeds(recalled)) report(++recalled);
      first = recalled;
    });
    std::mutex reporting;
    std::size_t done = recalled;
    parallelFor(control_, {}, first - recalled, [&](std::size_t offset, unsigned) {
      const std::size_t item = recalled + offset;
      if (item > first) return;
      const bool succeeded = succeeds(item);
      const std::scoped_lock lock(reporting);
      if (succeeded) return report(++done);
      first = std::min(first.load(), item);
    });
    return first;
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

  /// Returns false if a check of the loaded build did not compile, and then leaves out those after it.
  bool recordAllUnedited(const std::vector<Check*>& checks, std::string_view activity) {
    if (!checks.empty()) showUnedited();
    std::vector<Check> recorded(checks.size());
    const std::size_t failed = firstFailure(checks.size(), activity, [&](std::size_t item) {
      recorded[item] = *checks[item];
      return recordUnedited(recorded[item]) || recorded[item].variant != nullptr;
    });
    for (std::size_t item = 0; item < checks.size() && item <= failed; ++item) {
      *checks[item] = std::move(recorded[item]);
      noteCompiled(*checks[item]);
    }
    return failed == checks.size();
  }

  /// Checks of syntax are left out, since they need this only if they fail with the edits. Returns whether
  /// all are still checkable.
  bool compileUnedited(std::vector<Check*> checks) {
    std::erase_if(checks, [](const Check* check) { return !check->emitsCode(); });
    for (Check* check : checks) {
      if (check->needsAllConstants) continue;
      InertConstants::Lost lost =
          check->variant == nullptr
              ? constants_.lostBy(*check, scan_, review_.editedScan())
              : constants_.lostBy(*check, variants_.uneditedScan(), variants_.editedScan());
      if (lost.macros != check->omitted.macros) check->before.reset();
      check->omitted = std::move(lost);
    }
    std::erase_if(checks, [](const Check* check) { return check->before.has_value(); });
    return recordAllUnedited(checks, "Compiling without the edits") &&
           std::ranges::all_of(checks, &Check::isCheckable);
  }

  Finding examine(const Check& check) {
    Compilation result = compiler_.compile(check, check.options());
    if (result.verdict == Verdict::unknown) return {.skipped = std::move(result.reason)};
    const std::string name = check.nameIn(project_);
    const std::string manner = check.variant == nullptr ? "" : " " + check.variant->name;
    if (result.verdict == Verdict::failed) {
      return {
          fmt::format("{} does not compile{}{}: {}", name, check.kind == Subject::Kind::unit ? "" : " alone",
                      manner, errorText(result.errors[0])),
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
    return {fmt::format("{} compiles to different code{}: {}", name, manner, comparison.difference)};
  }

  /// Returns null unless a check fails.
  Check* firstFailureWithEdits(const std::vector<Check*>& checks) {
    compiler_.show(review_.edits());
    std::vector<Finding> findings(checks.size());
    const std::size_t failed = firstFailure(checks.size(), "Compiling with the edits", [&](std::size_t item) {
      const Check& check = *checks[item];
      findings[item] =
          inputsOf(check) == check.failedWith ? Finding{check.failure, check.errors} : examine(check);
      return findings[item].passed();
    });
    for (std::size_t item = 0; item < failed; ++item) {
      checks[item]->passes.emplace(inputsOf(*checks[item]), std::move(findings[item].dropped));
      noteCompiled(*checks[item]);
    }
    if (failed == checks.size()) return nullptr;
    Check& check = *checks[failed];
    noteCompiled(check);
    check.skipped = std::move(findings[failed].skipped);
    if (!check.skipped.empty()) return nullptr;
    check.failedWith = inputsOf(check);
    check.failure = std::move(findings[failed].failure);
    check.errors = std::move(findings[failed].errors);
    return &check;
  }

  void handleFailure(Check& check) {
    if (!check.before) {
      showUnedited();
      if (!recordUnedited(check)) return;
    }
    if (retriesWithWiderRegions(check)) return;
    if (learnFromErrors(check)) return review_.refresh();
    const auto passes = [&](std::span<const LineEdit> edits) {
      compiler_.show(edits);
      noteCompiled(check);
      return examine(check).passed();
    };
    review_.blame(check.file, check.failedWith, passes, check.failure);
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
    const auto mayRepair = [&](NodeId header) { return passesVoidedBy(header) <= maxPassesToVoid; };
    bool learnt = false;
    for (const MissingName& missing : missingNamesIn(review_, check.file, check.errors, mayRepair)) {
      learnt |= review_.learn(missing.holder, missing.need);
    }
    return learnt;
  }

  /// Takes back an added include that neither a name nor the compiler asks for. Returns whether it did.
  bool takeBackUnaskedInclude() {
    return std::ranges::any_of(review_.waivableRepairs(), [&](Repair repair) {
      if (!questioned_.emplace(repair.holder, review_.needs()[repair.holder][repair.need].header).second)
        return false;
      std::vector<const Check*> judges;
      for (const Check& check : checks_) {
        if (check.file == repair.holder && check.passes.contains(inputsOf(check))) judges.push_back(&check);
      }
      return std::ranges::any_of(judges, &Check::isLoadedUnit) &&
             review_.waiveIfPassing(repair, [&](std::span<const LineEdit> edits) {
               compiler_.show(edits);
               return std::ranges::all_of(judges,
                                          [&](const Check* check) { return examine(*check).passed(); });
             });
    });
  }

  std::ptrdiff_t passesVoidedBy(NodeId file) const {
    return std::ranges::count_if(checks_, [&](const Check& check) {
      return check.emitsCode() && !check.passes.empty() && project_[check.file].reach.has(file);
    });
  }

  /// Says why one of these definitions has to stay, as far as is known yet.
  std::string orphanAmong(const std::vector<Symbol>& dropped, const Check& dropper) const {
    if (dropped.empty() || !knowsAllUnits_) return {};
    for (const Check& other : checks_) {
      const bool isLinkedWithIt =
          other.isLoadedUnit() ||
          (dropper.variant != nullptr && other.variant != nullptr && other.emitsCode() && other.before);
      if (!isLinkedWithIt || other.configurationIn(scan_) != dropper.configurationIn(scan_)) continue;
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
      if (check.passes.empty()) return false;
      const auto pass = check.passes.find(inputsOf(check));
      return pass != check.passes.end() && !pass->second.empty();
    };
    if (knowsAllUnits_ || std::ranges::none_of(checks_, drops)) return false;
    std::vector<Check*> others;
    for (Check& check : checks_) {
      if (check.isLoadedUnit() && !check.before && check.isCheckable()) others.push_back(&check);
    }
    recordAllUnedited(others, "Compiling the other units");
    knowsAllUnits_ = true;
    std::size_t reopened = 0;
    for (Check& check : checks_)
      reopened += std::erase_if(check.passes,
                                [&](const auto& pass) { return !orphanAmong(pass.second, check).empty(); });
    return reopened > 0;
  }

  void summariseVariants(Verification& summary) {
    std::map<std::pair<Variant::Kind, std::string>, OtherBuild> builds;
    for (const Check& check : checks_) {
      if (!isVariantAtRisk(check)) continue;
      const Variant& variant = *check.variant;
      OtherBuild& build =
          builds.try_emplace({variant.kind, variant.name}, OtherBuild{variant.kind, variant.name})
              .first->second;
      if (check.passes.contains(inputsOf(check))) {
        ++build.passed;
        append(summary.compiledUnbuilt, variants_.unbuiltFilesReadBy(check));
      } else {
        ++(check.isCheckable() && variants_.mayCompile(check) ? build.notSampled : build.uncompilable);
      }
    }
    for (const auto& [key, build] : builds) summary.otherBuilds.push_back(build);
    sortUnique(summary.compiledUnbuilt);
    summary.lacksSecondCompiler = variants_.lacksSecondCompiler();
  }

  Verification summary() {
    Verification summary{.compilerRuns = compiler_.runs()};
    summariseVariants(summary);
    for (const Check& check : checks_) {
      if (!check.isLoadedUnit()) continue;
      const Review::Inputs inputs = inputsOf(check);
      if (!check.failedBefore.empty()) summary.failedBefore.push_back({check.unit, check.failedBefore});
      if (!check.skipped.empty()) summary.skipped.push_back({check.unit, check.skipped});
      summary.unitsAtRisk += inputs.empty() ? 0 : 1;
      summary.unitsPassed += check.passes.count(inputs);
    }
    std::ranges::sort(summary.failedBefore, {}, &UncheckedUnit::unit);
    std::ranges::sort(summary.skipped, {}, &UncheckedUnit::unit);
    summary.missingFiles = unverifiable_.filesInTheWay();
    return summary;
  }

  Review& review_;
  BranchCheck& branches_;
  const Project& project_;
  const Scan& scan_;
  const TaskControl& control_;
  Variants variants_;
  Compiler compiler_;
  InertConstants constants_;
  Unverifiable unverifiable_;
  std::vector<Check> checks_;
  std::set<std::pair<NodeId, NodeId>> questioned_;  ///< Each source was tried without its added header.
  std::int64_t spent_ = 0;  ///< It sums `Subject::costOfReading` over the compilations so far.
  bool hasSampled_ = false;
  bool knowsAllUnits_ = false;  ///< Every unit was compiled without the edits, or else one could not be.
};

}  // namespace

Verification verifyPlan(Review& review, BranchCheck& branches, const TaskControl& control) {
  // A full disk may have kept the scan from asking the compilers, and so have spoilt the plan.
  for (const Problem& problem : review.project().scan().problems()) requireRoomDespite(problem.message);
  if (review.items().empty()) return {};
  return Verifier(review, branches, control).run();
}

}  // namespace includelens::advice

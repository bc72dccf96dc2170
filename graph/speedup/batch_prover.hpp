// Shows with the build's own compilers that each source emits the same code in a batch as it does alone.
#pragma once

#include <map>
#include <optional>
#include <span>

#include "graph/proof/compiler.hpp"
#include "graph/speedup/linkage.hpp"
#include "graph/speedup/plan.hpp"

namespace includelens {

class BatchProver {
public:
  /// Compiles the units alone. The guard and `control` must outlive it. Throws InputError if the disk is
  /// full.
  BatchProver(const Snapshot& snapshot, const JoinGuard& guard, std::span<const UnitIndex> units,
              const TaskControl& control);

  /// Says why the unit could not be compiled. It is empty if it could.
  std::string whyUnproved(UnitIndex unit) const { return failures_.contains(unit) ? failures_.at(unit) : ""; }
  LinkFacts linkFacts(std::span<const BuildTarget> targets) const {
    return linkFactsOf(alone_, targets, compiler_.symbols(), guard_);
  }
  /// Returns the units that keep the batch from passing. Any thread may call it, for different batches.
  std::vector<LeftOut> prove(const Batch& batch);
  std::size_t compilerRuns() const { return compiler_.runs(); }

private:
  driver::CompileOptions optionsFor(UnitIndex unit) const;
  Compilation compile(const CompileEntry& entry, const Batch& batch, const driver::CompileOptions& options,
                      bool emitsCode);
  std::vector<LeftOut> blame(const Batch& batch, const Compilation& result, std::string_view manner) const;
  std::vector<LeftOut> proveWithNdebugReversed(const Batch& batch);

  const JoinGuard& guard_;
  const Scan& scan_;
  MergedGraph graph_;
  Compiler compiler_;
  std::map<UnitIndex, EmittedCode> alone_;
  std::map<UnitIndex, std::string> failures_;
};

}  // namespace includelens

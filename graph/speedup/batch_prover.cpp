#include "graph/speedup/batch_prover.hpp"

#include <algorithm>
#include <mutex>

#include <fmt/format.h>

#include "graph/build/compilers/variant_commands.hpp"
#include "graph/proof/code_comparison.hpp"
#include "graph/support/paths.hpp"

namespace includelens {
namespace {

std::string placedMessage(const CompilerError& error, const std::string& root) {
  return error.path.empty()
             ? error.message
             : fmt::format("{}:{}: {}", displayPath(root, error.path), error.line, error.message);
}

}  // namespace

BatchProver::BatchProver(const Snapshot& snapshot, const JoinGuard& guard, std::span<const UnitIndex> units,
                         const TaskControl& control)
    : guard_(guard), scan_(guard.scan()), graph_(snapshot, {}, control), compiler_(graph_, control) {
  std::mutex mutex;
  parallelFor(control, "Compiling each source alone", units.size(), [&](std::size_t item, unsigned) {
    const UnitIndex unit = units[item];
    Compilation result = compile(scan_.database().entries[unit], {{unit}}, optionsFor(unit), true);
    const std::scoped_lock lock(mutex);
    if (result.verdict == Compilation::Verdict::passed) {
      alone_[unit] = std::move(result.code);
    } else {
      failures_[unit] =
          "it could not be compiled alone: " +
          (result.errors.empty() ? result.reason : placedMessage(result.errors[0], graph_.root()));
    }
  });
}

driver::CompileOptions BatchProver::optionsFor(UnitIndex unit) const {
  const PreprocessorSetup setup = scan_.setups().setupFor(scan_.database().entries[unit]);
  // An optimiser inlines differently in a larger unit, which would hide whether the source means the same.
  return {.skipsOptimisation = driver::optimises(*setup.toolchain),
          .widensExceptionRegions = driver::canWidenExceptionRegions(*setup.toolchain),
          .isolatesFunctions = true};
}

Compilation BatchProver::compile(const CompileEntry& entry, const Batch& batch,
                                 const driver::CompileOptions& options, bool emitsCode) {
  const bool isAlone = batch.units.size() == 1 && batch.headers.empty();
  const auto inMirror = [this](const std::string& path) { return compiler_.pathFor(path); };
  return compiler_.compileInstead(entry, isAlone ? "" : sourceTextOf(scan_, batch, inMirror), options,
                                  emitsCode);
}

// An error lies in a source, or in a header that the first of the sources to include it has read.
std::vector<LeftOut> BatchProver::blame(const Batch& batch, const Compilation& result,
                                        std::string_view manner) const {
  if (result.errors.empty()) return {{batch.units.back(), "it could not be compiled: " + result.reason}};
  std::vector<LeftOut> culprits;
  for (const CompilerError& error : result.errors) {
    const std::optional<FileId> file = scan_.find(error.path);
    const auto reader = std::ranges::find_if(
        batch.units, [&](UnitIndex unit) { return file && guard_.readingOf(unit).set.has(*file); });
    const bool isInSource = reader != batch.units.end() && scan_.sourceOf(*reader) == file;
    // Later errors in headers are mostly echoes. The first source compiled alone, and so is not at fault.
    if (!culprits.empty() && !isInSource) continue;
    const UnitIndex unit = reader == batch.units.end() || (reader == batch.units.begin() && !isInSource)
                               ? batch.units.back()
                               : *reader;
    if (std::ranges::count(culprits, unit, &LeftOut::unit) == 0)
      culprits.push_back(
          {unit, fmt::format("it would not compile{}: {}", manner, placedMessage(error, graph_.root()))});
  }
  return culprits;
}

std::vector<LeftOut> BatchProver::prove(const Batch& batch) {
  const UnitIndex first = batch.units[0];
  const Compilation joined = compile(scan_.database().entries[first], batch, optionsFor(first), true);
  if (joined.verdict != Compilation::Verdict::passed) return blame(batch, joined, "");
  std::vector<const EmittedCode*> parts;
  for (const UnitIndex unit : batch.units) parts.push_back(&alone_.at(unit));
  const auto isConstant = [this](std::string_view name) { return guard_.isOwnConstant(name); };
  const std::vector<std::string> differences =
      compareJoinedCode(parts, joined.code, compiler_.symbols(), isConstant);
  std::vector<LeftOut> culprits;
  for (std::size_t at = 0; at < differences.size(); ++at) {
    if (!differences[at].empty())
      culprits.push_back({batch.units[at], "it would compile to different code: " + differences[at]});
  }
  return culprits.empty() ? proveWithNdebugReversed(batch) : culprits;
}

std::vector<LeftOut> BatchProver::proveWithNdebugReversed(const Batch& batch) {
  const bool isDefined = definesNdebug(scan_.setups().setupFor(scan_.database().entries[batch.units[0]]));
  const auto compileReversed = [&](const Batch& some) {
    return compile(withNdebug(scan_.database().entries[some.units[0]], !isDefined), some,
                   {.toleratesWarnings = true}, false);
  };
  const Compilation result = compileReversed(batch);
  if (result.verdict == Compilation::Verdict::passed) return {};
  std::vector<LeftOut> culprits = blame(batch, result, isDefined ? " without NDEBUG" : " with NDEBUG");
  // A source that fails in that way alone too shows that nobody builds so.
  return compileReversed({{culprits[0].unit}}).verdict == Compilation::Verdict::passed
             ? culprits
             : std::vector<LeftOut>();
}

}  // namespace includelens

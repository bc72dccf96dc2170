#include "server/methods/gates.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "graph/analysis/reach/lookup.hpp"
#include "graph/diff/generated_changes.hpp"
#include "graph/support/sorted.hpp"
#include "server/methods/conventions.hpp"

namespace includelens {
namespace {

/// Returns an empty string if some compiler answered for the unit.
std::string whyNoCompiler(const Scan& scan, UnitIndex unit) {
  if (scan.isExact(unit)) return {};
  const PreprocessorSetup setup = scan.setups().setupFor(scan.database().entries[unit]);
  return setup.hasCompiler ? "" : setup.inexactBecause.at(scan.database().entries[unit].defects.size());
}

/// "a.h, b.h, c.h and 2 more"
std::string fewPaths(const MethodContext& context, const std::vector<std::string>& paths) {
  constexpr std::size_t maxNamed = 3;
  return fmt::format("{}{}", fmt::join(shown(context, firstOf(paths, maxNamed)), ", "),
                     paths.size() > maxNamed ? fmt::format(" and {} more", paths.size() - maxNamed) : "");
}

}  // namespace

const Scan& usableScan(const MethodContext& context) {
  const Scan& scan = context.snapshot.requireScan();
  if (!scan.files().empty()) return scan;
  const std::vector<Problem>& problems = scan.database().problems;
  throw InputError(scan.database().path + ": " +
                   (problems.empty() ? "it names no source that can be read" : problems.back().message));
}

void requireCompiler(const MethodContext& context, UnitIndex unit) {
  const Scan& scan = context.snapshot.requireScan();
  if (const std::string why = whyNoCompiler(scan, unit); !why.empty())
    throw InputError(
        fmt::format("no compiler works for {}: {}", shownPath(context, scan.sourceOf(unit)), why));
}

const Scan& scanForGate(const MethodContext& context) {
  const Scan& scan = usableScan(context);
  const std::vector<UnitIndex> units = scan.units();
  if (std::ranges::none_of(units, [&](UnitIndex unit) { return whyNoCompiler(scan, unit).empty(); }))
    requireCompiler(context, units.front());
  return scan;
}

BaseBuild baseBuildParam(const MethodContext& context, const Params& params) {
  const Snapshot& snapshot = context.snapshot;
  const std::optional<std::string> database = params.optionalText("baseCompileCommands");
  return {snapshot, params.text("base"), database ? joinPath(snapshot.root(), pathOrName(*database)) : "",
          context.control};
}

std::vector<std::string> uncomparedInputsOf(const MethodContext& context, const BaseBuild& base) {
  std::vector<std::string> inputs;
  for (const GeneratedChange& change : findGeneratedChanges(base, context.snapshot, context.control)) {
    if (change.isUncompared && !holds(base.gaps().changedBuildFiles, change.input))
      inputs.push_back(change.input);
  }
  return sortedUnique(std::move(inputs));
}

std::vector<std::string> caveatsOf(const MethodContext& context, const BaseBuild& base,
                                   const std::vector<std::string>& generatorInputs) {
  std::vector<std::string> caveats;
  const auto add = [&](const std::vector<std::string>& paths, std::string_view sentence) {
    if (!paths.empty()) caveats.push_back(fmt::format(fmt::runtime(sentence), fewPaths(context, paths)));
  };
  const BaseBuild::Gaps& gaps = base.gaps();
  add(gaps.changedBuildFiles,
      "Build files changed ({}), but the base was scanned with today's compile commands, so changed flags "
      "and targets are not counted. Pass the base's own with --base-compile-commands.");
  add(gaps.changedSubmodules,
      "Submodules changed ({}), and their earlier commits are not at hand. Fetch those.");
  add(generatorInputs,
      "Inputs of generated files changed ({}). To count that, make those files here and in a checkout of the "
      "base, and pass its database with --base-compile-commands.");
  add(gaps.borrowingSources, "Deleted sources were counted with the command of a unit beside them: {}.");
  add(gaps.uncountedSources, "Deleted sources were not counted, because there is no compile command: {}.");
  const std::size_t present = countInexactUnits(context.snapshot.requireScan());
  const std::size_t earlier = countInexactUnits(base.scan());
  if (present + earlier != 0) {
    caveats.push_back(fmt::format("The scan is inexact for {} now, and for {} at the base.",
                                  counted(present, "unit"), groupedDigits(earlier)));
  }
  return caveats;
}

Argument baseArgument(std::string help, bool required) {
  return {.name = "--base REV", .param = "base", .help = std::move(help), .required = required};
}

Argument baseDatabaseArgument() {
  return {"--base-compile-commands", "baseCompileCommands", Argument::Kind::inputPath,
          "The base's own compile database or its folder (default: today's commands)"};
}

}  // namespace includelens

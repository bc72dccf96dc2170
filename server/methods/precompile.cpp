#include <algorithm>

#include <fmt/format.h>

#include "graph/speedup/plan_patch.hpp"
#include "graph/speedup/planner.hpp"
#include "server/methods/gates.hpp"
#include "server/methods/registration.hpp"

namespace includelens {
namespace {

struct PrecompileResult {
  struct Target {
    std::string target;
    std::vector<std::string> headers, skippedSources, reasonsToSkip;
    Saving saves;
    std::size_t units = 0;
    std::int64_t codeBytes = 0;
    std::string header, headerPath, cmake, meson, make;
    JSON_FIELDS(target, headers, skippedSources, reasonsToSkip, saves, units, codeBytes, header, headerPath,
                cmake, meson, make)
  };
  std::vector<Target> targets;
  std::vector<std::string> alreadyPrecompiled;
  Seconds buildSeconds;
  JSON_FIELDS(targets, alreadyPrecompiled)
  JSON_FIELDS_IF_SET(buildSeconds)
};

/// GCC and Clang both find `HEADER.gch` when they are told to include `HEADER`.
std::string makeLinesOf(const TargetPlan& plan) {
  if (plan.target.system != BuildSystem::other) return {};
  const bool isCplusplus = plan.target.isCplusplus;
  return fmt::format(
      "{0}.gch: {0}\n\t$({1}) $(CPPFLAGS) $({2}) -x {3}-header -c $< -o $@\n$(OBJECTS): {0}.gch\n$(OBJECTS): "
      "private {2} += -include {0}\n",
      headerPathOf(plan), isCplusplus ? "CXX" : "CC", isCplusplus ? "CXXFLAGS" : "CFLAGS",
      isCplusplus ? "c++" : "c");
}

PrecompileResult answerPrecompile(const MethodContext& context, const Params& params) {
  usableScan(context);
  const SpeedUpPlan planned = planSpeedUp(
      context.snapshot,
      {.replacesPlan = false, .verify = params.flag("verify"), .target = params.optionalText("target")},
      context.control);
  PrecompileResult result{.buildSeconds = context.snapshot.recordedBuildTime()};
  for (const TargetPlan& plan : planned.targets) {
    if (plan.target.isPrecompiled) result.alreadyPrecompiled.push_back(plan.target.name);
    if (plan.headers.empty()) continue;
    PrecompileResult::Target& shown = result.targets.emplace_back(
        PrecompileResult::Target{.target = plan.target.name,
                                 .saves = plan.headersSave,
                                 .units = plan.target.units.size() + plan.target.unitsWithOwnFlags.size(),
                                 .codeBytes = plan.cost.codeBytes,
                                 .header = headerTextOf(plan),
                                 .headerPath = headerPathOf(plan),
                                 .cmake = cmakeLinesOf(*planned.scan, plan),
                                 .meson = mesonArgumentOf(plan),
                                 .make = makeLinesOf(plan)});
    for (const PrecompiledHeader& header : plan.headers) shown.headers.push_back(header.spelling);
    for (const LeftOut& skipped : plan.withoutHeaders) {
      shown.skippedSources.push_back(withinUnit(context, skipped.unit).unitFile);
      shown.reasonsToSkip.push_back(skipped.reason);
    }
  }
  std::ranges::stable_sort(result.targets, std::greater(), [](const PrecompileResult::Target& target) {
    return std::pair(target.saves.seconds, target.saves.codeBytes);
  });
  return result;
}

void renderPrecompileTarget(const PrecompileResult::Target& target, Printer& out) {
  const auto block = [&](const std::string& title, std::string_view text) {
    out.line(title, Style::faint);
    // Make needs its tab, and no indent before it.
    for (const std::string_view line : fieldsOf(text, "\n"))
      out.raw(line.starts_with('\t') ? "\t" : "    ").line(line.substr(line.starts_with('\t') ? 1 : 0));
  };
  out.text(target.target, Style::heading)
      .text(": saves ")
      .text(savingText(target.saves), Style::figure)
      .line(fmt::format(", {} of its code", percentOf(target.saves.codeBytes, target.codeBytes)));
  if (!target.cmake.empty()) {
    block("  Add this to the target's CMakeLists.txt:", target.cmake);
  } else {
    block(fmt::format("  Put this in {}:", target.headerPath), target.header);
    block(target.make.empty() ? "  Give the target this argument:"
                              : "  Add this to the Makefile, with the target's objects for $(OBJECTS):",
          target.make.empty() ? target.meson : target.make);
  }
  if (!target.skippedSources.empty())
    out.line(target.cmake.empty() && target.make.empty() ? "  Move these to a target of their own:"
                                                         : "  These must go without:",
             Style::warning);
  for (std::size_t at = 0; at < target.reasonsToSkip.size(); ++at)
    out.text("    ").text(target.skippedSources[at], Style::path).line(": " + target.reasonsToSkip[at]);
  out.line();
}

void renderPrecompileTargets(const PrecompileResult& result, const Params& params, Printer& out) {
  for (const PrecompileResult::Target& target : result.targets) renderPrecompileTarget(target, out);
  out.line(result.targets.empty()  ? "No header is worth precompiling."
           : params.flag("verify") ? "Savings are estimates, net of building and loading the header. Each "
                                     "source emits the same code with it."
                                   : "Savings are estimates, net of building and loading the header. Nothing "
                                     "was compiled; add --verify.");
  if (!result.alreadyPrecompiled.empty())
    out.line(fmt::format("These have a precompiled header already: {}",
                         fmt::join(result.alreadyPrecompiled, ", ")));
}

const MethodRegistration<answerPrecompile, renderPrecompileTargets> precompileMethod({
    .name = "precompile",
    .command = "precompile",
    .group = Method::Group::fasterBuild,
    .summary = "Choose the headers to precompile for each target",
    .details =
        "Prints the lines for CMake, Meson or Make, and changes no file. It weighs the headers that the "
        "translation units read by seconds once `measure` has run, and by bytes until then.",
    .examples = {"includelens precompile", "includelens precompile --target app"},
    .arguments = {{"--verify", "verify", Argument::Kind::flag,
                   "Check that each source emits the same code with the header"},
                  {"--target NAME", "target", Argument::Kind::text, "Only this target"}},
    .scope = Method::Scope::oneConfiguration,
});

}  // namespace
}  // namespace includelens

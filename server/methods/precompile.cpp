#include <fmt/format.h>
#include <fmt/ranges.h>

#include "graph/speedup/header_chooser.hpp"
#include "graph/speedup/precompilable.hpp"
#include "graph/support/spelling.hpp"
#include "server/methods/gates.hpp"
#include "server/methods/registration.hpp"

namespace includelens {
namespace {

struct PrecompileResult {
  struct Target {
    std::string target;
    std::vector<std::string> headers, skippedSources;
    Saving saves;
    std::size_t units = 0;
    std::int64_t codeBytes = 0;
    std::string header, cmake, meson;
    JSON_FIELDS(target, headers, skippedSources, saves, units, codeBytes, header, cmake, meson)
  };
  std::vector<Target> targets;
  std::vector<std::string> alreadyPrecompiled;
  Seconds buildSeconds;
  JSON_FIELDS(targets, alreadyPrecompiled)
  JSON_FIELDS_IF_SET(buildSeconds)
};

/// The text is for the inside of a quoted argument.
std::string escapedForCmake(std::string_view text) {
  std::string escaped;
  for (const char c : text)
    escaped += std::string_view("\"\\$;").find(c) != text.npos ? std::string{'\\', c} : std::string{c};
  return escaped;
}

std::string cmakeWord(const std::string& text) {
  return isMadeOfAlphanumerics(text, "<>_./+-") ? text : '"' + escapedForCmake(text) + '"';
}

std::string cmakeLines(const BuildTarget& target, const PrecompileResult::Target& plan) {
  std::string text = fmt::format("target_precompile_headers({} PRIVATE", cmakeWord(target.name));
  for (std::string header : plan.headers) {
    if (!target.hasOtherLanguages) {
      text += "\n  " + cmakeWord(header);
      continue;
    }
    header = escapedForCmake(header);
    if (header.ends_with('>')) header.replace(header.size() - 1, 1, "$<ANGLE-R>");
    text += fmt::format("\n  \"$<$<COMPILE_LANGUAGE:{}>:{}>\"", target.isCplusplus ? "CXX" : "C", header);
  }
  text += ")\n";
  for (const std::string& source : plan.skippedSources) {
    text += fmt::format(
        "set_source_files_properties(\"{}{}\"\n  TARGET_DIRECTORY {} PROPERTIES SKIP_PRECOMPILE_HEADERS "
        "ON)\n",
        isAbsolutePath(source) ? "" : "${PROJECT_SOURCE_DIR}/", escapedForCmake(source),
        cmakeWord(target.name));
  }
  return text;
}

std::string mesonArgument(const BuildTarget& target) {
  std::string stem = target.name;
  std::ranges::replace_if(stem, [](char c) { return !isMadeOfAlphanumerics({&c, 1}, "-"); }, '_');
  return fmt::format("{}_pch: 'pch/{}_pch.h'", target.isCplusplus ? "cpp" : "c", stem);
}

std::vector<BuildTarget> askedTargets(const MethodContext& context, const Params& params) {
  std::vector<BuildTarget> targets = targetsOf(usableScan(context), context.snapshot.root());
  const std::optional<std::string> name = params.optionalText("target");
  if (!name) return targets;
  if (const auto found = std::ranges::find(targets, *name, &BuildTarget::name); found != targets.end())
    return {*found};
  std::vector<std::string_view> names;
  for (const BuildTarget& target : targets) names.emplace_back(target.name);
  throw InputError(unknownNameMessage("target", *name, names));
}

PrecompileResult answerPrecompile(const MethodContext& context, const Params& params) {
  const Snapshot& snapshot = context.snapshot;
  const std::vector<BuildTarget> targets = askedTargets(context, params);
  const IndexedGraph project(snapshot, std::nullopt, context.control);
  const std::vector<NodeId> candidates = precompilableHeaders(project, snapshot.readHistory(context.control));
  PrecompileResult result{.buildSeconds = snapshot.recordedBuildTime()};
  for (const BuildTarget& target : targets) {
    context.control.throwIfCancelled();
    if (target.isPrecompiled) {
      result.alreadyPrecompiled.push_back(target.name);
      continue;
    }
    const PrecompilePlan plan = choosePrecompiledHeaders(project, target, candidates);
    if (plan.headers.empty()) continue;
    PrecompileResult::Target shown{target.name,          {}, {}, plan.saves, target.units.size(),
                                   plan.target.codeBytes};
    for (const UnitIndex unit : plan.skippedUnits)
      shown.skippedSources.push_back(withinUnit(context, unit).unitFile);
    for (const PrecompiledHeader& header : plan.headers) {
      shown.headers.push_back(header.spelling);
      shown.header += "#include " + header.spelling + '\n';
    }
    shown.cmake = cmakeLines(target, shown);
    shown.meson = mesonArgument(target);
    result.targets.push_back(std::move(shown));
  }
  std::ranges::stable_sort(result.targets, std::greater(), [](const PrecompileResult::Target& target) {
    return std::pair(target.saves.seconds, target.saves.codeBytes);
  });
  return result;
}

void renderPrecompileTarget(const PrecompileResult::Target& target, Seconds buildSeconds, Printer& out) {
  const auto block = [&](const std::string& title, std::string_view text) {
    out.line(title, Style::faint);
    for (const std::string_view line : fieldsOf(text, "\n")) out.text("    ").line(line);
  };
  out.text(target.target, Style::heading)
      .text(": saves ")
      .text(savingText(target.saves, buildSeconds), Style::figure)
      .line(fmt::format(", {} of its code", percentOf(target.saves.codeBytes, target.codeBytes)));
  block("  For CMake:", target.cmake);
  block(fmt::format("  For Meson, give the target {} with this in that file:", target.meson), target.header);
  if (!target.skippedSources.empty()) {
    out.line(
        fmt::format("  With Meson, move these to a target of their own, since they configure the headers: {}",
                    fmt::join(target.skippedSources, ", ")),
        Style::warning);
  }
  out.line();
}

void renderPrecompileTargets(const PrecompileResult& result, const Params& /*params*/, Printer& out) {
  for (const PrecompileResult::Target& target : result.targets)
    renderPrecompileTarget(target, result.buildSeconds, out);
  out.line(result.targets.empty()
               ? "No header is worth precompiling."
               : "Savings are estimates, net of building and loading the header. Nothing was compiled.");
  if (!result.alreadyPrecompiled.empty())
    out.line(fmt::format("These have a precompiled header already: {}",
                         fmt::join(result.alreadyPrecompiled, ", ")));
}

const MethodRegistration<answerPrecompile, renderPrecompileTargets> precompileMethod({
    .name = "precompile",
    .command = "precompile",
    .group = Method::Group::fasterBuild,
    .summary = "Choose the headers to precompile for each target",
    .details = "Prints the lines for CMake and Meson, and changes no file. It weighs the headers that the "
               "translation units read by seconds once `measure` has run, and by bytes until then.",
    .examples = {"includelens precompile", "includelens precompile --target app"},
    .arguments = {{"--target NAME", "target", Argument::Kind::text, "Only this target"}},
    .scope = Method::Scope::oneConfiguration,
});

}  // namespace
}  // namespace includelens

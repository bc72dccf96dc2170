// Every remedy for a slow build, ranked, and the plan of unity groups and precompiled headers as a patch.

#include "server/methods/speed_up.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "graph/advice/adviser.hpp"
#include "graph/cost/build_costs.hpp"
#include "graph/patch/patch.hpp"
#include "graph/speedup/plan_patch.hpp"
#include "graph/speedup/planner.hpp"
#include "graph/speedup/stopwatch.hpp"
#include "graph/speedup/unit_weights.hpp"
#include "graph/timing/measure.hpp"
#include "server/methods/advice_results.hpp"
#include "server/methods/gates.hpp"
#include "server/methods/registration.hpp"

namespace includelens {

JSON_BINDING(TimedPlan){JSON_FIELDS(before, after, units)};

namespace {

constexpr std::chrono::seconds budgetToMeasure(20);
constexpr std::size_t defaultSecondsToTime = 120;
/// Advice on a larger build takes minutes, so it is left to its own command.
constexpr std::size_t maxUnitsToAdviseOn = 1500;
constexpr std::size_t maxStepsShown = 12;
constexpr std::size_t maxLoneSourcesShown = 20;

struct SpeedUpResult {
  struct Source {
    std::string source, reason;
    JSON_FIELDS(source, reason)
  };
  struct Target {
    std::string target;
    std::vector<std::vector<std::string>> groups;
    std::vector<Source> alone, withoutHeaders;
    std::vector<std::string> headers;
    JSON_FIELDS(target, groups, alone, headers)
    JSON_FIELDS_IF_SET(withoutHeaders)
  };

  std::vector<SpeedUpStep> steps;
  std::vector<Target> targets;
  Saving saves;
  Size build;
  std::vector<std::string> notes;
  std::optional<std::size_t> compilerRuns;
  std::optional<std::vector<LineEdit>> edits;
  std::optional<std::string> patch;
  std::vector<std::uint8_t> patchBytes;
  std::optional<TimedPlan> measured;
  bool inForce = false;
  JSON_FIELDS(steps, targets, saves, build, notes)
  JSON_FIELDS_IF_SET(compilerRuns, edits, patch, patchBytes, measured, inForce)
};

/// Returns null if the snapshot has timings, or if none can be had.
std::shared_ptr<const Snapshot> newlyTimed(const MethodContext& context, SpeedUpResult& result) {
  const Snapshot& snapshot = context.snapshot;
  if (snapshot.requireScan().timeRates() != nullptr) return nullptr;
  try {
    timing::measure(snapshot.requireScan(), snapshot.ownership(), snapshot.timings(), budgetToMeasure,
                    context.control);
  } catch (const InputError& error) {
    result.notes.push_back(
        fmt::format("The steps are ranked by bytes, as nothing could be timed: {}", error.what()));
    return nullptr;
  }
  return snapshot.updated({.changedOnDisk = {snapshot.timings().path()}}, context.control);
}

void addTarget(const MethodContext& context, const Scan& scan, const TargetPlan& plan, bool isVerified,
               SpeedUpResult& result) {
  const auto pathOf = [&](UnitIndex unit) { return shownPath(context, scan.pathOf(scan.sourceOf(unit))); };
  const std::string& name = plan.target.name;
  SpeedUpResult::Target& target = result.targets.emplace_back(SpeedUpResult::Target{name});
  for (const std::vector<UnitIndex>& group : plan.groups)
    std::ranges::transform(group, std::back_inserter(target.groups.emplace_back()), pathOf);
  for (const LeftOut& one : plan.alone) target.alone.push_back({pathOf(one.unit), one.reason});
  for (const LeftOut& one : plan.withoutHeaders)
    target.withoutHeaders.push_back({pathOf(one.unit), one.reason});
  for (const PrecompiledHeader& header : plan.headers) target.headers.push_back(header.spelling);

  const bool isCmakes = plan.target.system == BuildSystem::cmake;
  const std::string command =
      isCmakes ? "includelens speed-up --diff | git apply" : "includelens precompile --verify";
  const std::optional<bool> verified = isVerified ? std::optional(true) : std::nullopt;
  if (!plan.groups.empty()) {
    result.steps.push_back({"unity",
                            name,
                            fmt::format("Compile {} of {} in {}", counted(plan.groupsSave.units, "source"),
                                        name, counted(plan.groups.size(), "group")),
                            command,
                            {},
                            plan.groupsSave,
                            verified});
  }
  if (!plan.headers.empty()) {
    result.steps.push_back({"precompile",
                            name,
                            fmt::format("Precompile {} for {}", counted(plan.headers.size(), "header"), name),
                            command,
                            {},
                            plan.headersSave,
                            verified});
    if (!isCmakes && result.patch)
      result.notes.push_back(
          fmt::format("The patch adds {}. `{}` prints the lines that use it.", headerPathOf(plan), command));
  } else if (!plan.headersRefusedBecause.empty()) {
    result.steps.push_back(
        {"precompile", name, "Precompile headers for " + name, {}, plan.headersRefusedBecause, {}, false});
  }
  result.saves +=
      Saving{plan.groupsSave + plan.headersSave, std::max(plan.groupsSave.units, plan.headersSave.units)};
}

void addEditsOfSources(const Snapshot& snapshot, const MethodContext& context, bool editsPublic,
                       SpeedUpResult& result) {
  if (snapshot.requireScan().unitCount() > maxUnitsToAdviseOn) {
    result.notes.emplace_back(
        "Advice on includes is not ranked here, as it takes minutes in a build of this size.");
    return;
  }
  const AdviceReport report =
      advise(snapshot, {.editsPublic = editsPublic, .namesSplits = true}, context.control);
  const std::string flags = editsPublic ? "--public --verify" : "--verify";
  if (!report.advice.empty()) {
    result.steps.push_back(
        {"advice",
         {},
         fmt::format("Take {} of advice on includes", counted(report.advice.size(), "piece")),
         fmt::format("includelens advise {} --diff | git apply", flags),
         {},
         report.saves});
  }
  for (const SplitHint& split : report.splits) {
    const std::vector<std::string> header{shownPath(context, split.header)};
    result.steps.push_back(
        {"split",
         {},
         "Split " + header[0],
         fmt::format("includelens split {} {} --diff | git apply", joinWords(header, Quoting::shell), flags),
         {},
         split.saves,
         {},
         header[0]});
  }
}

void rankSteps(std::vector<SpeedUpStep>& steps) {
  std::ranges::stable_sort(steps, std::greater(), [](const SpeedUpStep& step) {
    return std::pair(step.saves.seconds, step.saves.codeBytes);
  });
}

SpeedUpResult answerSpeedUp(const MethodContext& context, const Params& params) {
  usableScan(context);
  SpeedUpResult result;
  // A plan that is wrong changes the program silently, so no patch is written without the proof.
  const SpeedUpRequest request{.verify = params.flag("verify") || params.flag("diff"),
                               .target = params.optionalText("target")};
  const std::shared_ptr<const Snapshot> timed = newlyTimed(context, result);
  const Snapshot& snapshot = timed ? *timed : context.snapshot;
  const SpeedUpPlan plan = planSpeedUp(snapshot, request, context.control);
  if (request.verify) result.compilerRuns = plan.compilerRuns;
  if (params.flag("diff") || params.flag("edits")) {
    result.edits = editsFor(snapshot, plan);
    if (params.flag("diff")) result.patch = patchOf(snapshot.fileSystem(), snapshot.root(), *result.edits);
    for (LineEdit& edit : *result.edits) edit.file = shownPath(context, edit.file);
  }
  result.patchBytes = bytesUnlessUtf8(result.patch.value_or(""));
  result.build = BuildCosts(plan.scan, snapshot.ownership(), nullptr, context.control).total();
  for (const TargetPlan& target : plan.targets)
    addTarget(context, *plan.scan, target, request.verify, result);
  result.inForce = plan.scan != snapshot.scan();
  if (result.inForce)
    result.notes.emplace_back("An earlier plan is in force. The figures compare with no plan at all.");
  if (!result.edits && !request.target) addEditsOfSources(snapshot, context, params.flag("public"), result);
  rankSteps(result.steps);
  if (params.flag("time"))
    result.measured = timePlan(
        plan, std::chrono::seconds(params.optionalCount("budgetSeconds").value_or(defaultSecondsToTime)),
        context.control);
  return result;
}

std::string savedText(const Cost& saves) {
  return saves.seconds ? estimateText(saves.seconds) : humanBytes(saves.codeBytes);
}

std::vector<std::string> speedUpTotals(const SpeedUpResult& result) {
  std::vector<std::string> lines;
  if (result.saves.codeBytes <= 0) {
    lines.emplace_back("No unity group or precompiled header is worth having.");
  } else {
    lines.push_back(fmt::format(
        "Groups and headers together save {} of the {} {} ({}).", savedText(result.saves),
        savedText(result.build),
        result.build.seconds ? "spent on parsing and instantiating" : "of code that the build reads",
        percentOf(worthOf(result.saves), worthOf(result.build))));
    lines.push_back(result.compilerRuns
                        ? fmt::format("Each source emits the same code with the plan as alone ({}).",
                                      counted(*result.compilerRuns, "compiler run"))
                        : "Nothing was compiled. --verify proves the plan, and can often join more sources.");
  }
  if (const std::optional<TimedPlan>& timed = result.measured; timed && timed->units > 0) {
    const std::int64_t saved = timed->before.microseconds - timed->after.microseconds;
    lines.push_back(
        fmt::format("Compiling {} took {} of CPU time without the plan and {} with it: {} {}.",
                    counted(timed->units, "unit"), durationText(timed->before), durationText(timed->after),
                    percentOf(std::abs(saved), timed->before.microseconds), saved < 0 ? "more" : "less"));
  }
  append(lines, result.notes);
  return lines;
}

void renderSteps(const std::vector<SpeedUpStep>& steps, Printer& out) {
  std::vector<std::vector<Cell>> rows;
  for (const SpeedUpStep& step : firstOf(steps, maxStepsShown)) {
    const bool failed = step.verified == false;
    rows.push_back({{failed ? "" : savedText(step.saves), Style::figure},
                    {step.summary},
                    {failed ? "refused: " + step.reason : step.command, failed ? Style::bad : Style::faint}});
  }
  if (rows.empty()) return;
  out.table({"saves", "step", "command"}, rows);
  if (steps.size() > maxStepsShown)
    out.line(fmt::format("and {}", counted(steps.size() - maxStepsShown, "smaller step")), Style::faint);
  out.line();
}

void renderSpeedUp(const SpeedUpResult& result, const Params& params, Printer& out) {
  if (result.patch) {
    out.raw(exactText(*result.patch, result.patchBytes));
    for (const std::string& line : speedUpTotals(result)) out.note(line);
    return;
  }
  renderSteps(result.steps, out);
  for (const std::string& line : speedUpTotals(result)) out.line(line);
  if (!params.has("target")) {
    if (result.saves.codeBytes > 0)
      out.line(
          "Edits of includes save less once the plan is in force. --target NAME says why sources stay alone.",
          Style::faint);
    return;
  }
  std::vector<std::vector<Cell>> rows;
  for (const SpeedUpResult::Source& lone : firstOf(result.targets[0].alone, maxLoneSourcesShown))
    rows.push_back({{lone.source, Style::path}, {lone.reason}});
  if (!rows.empty()) out.line().table({"stays alone", "because"}, rows);
  if (rows.size() < result.targets[0].alone.size()) out.line("--json lists the rest.", Style::faint);
}

const MethodRegistration<answerSpeedUp, renderSpeedUp> speedUpMethod({
    .name = "speedUp",
    .command = "speed-up",
    .group = Method::Group::fasterBuild,
    .summary = "Rank every remedy, and plan unity groups and precompiled headers",
    .details = "Sources that read the same headers are compiled together, with no edit to any of them. It "
               "measures first if there are no timings. Never changes your files.",
    .examples = {"includelens speed-up", "includelens speed-up --verify --time",
                 "includelens speed-up --diff | git apply"},
    .arguments = {{"--verify", "verify", Argument::Kind::flag,
                   "Check that each source emits the same code with the plan; move those that do not"},
                  {"--diff", "diff", Argument::Kind::flag,
                   "Verify the plan, and print it as a patch for `git apply`"},
                  {"--edits", "edits", Argument::Kind::flag,
                   "Give the plan's edits in the JSON, to look at; only verified ones are safe to apply"},
                  {"--public", "public", Argument::Kind::flag, "Rank edits of public headers too"},
                  {"--time", "time", Argument::Kind::flag,
                   "Compile with the real flags, and give the CPU time before and after"},
                  {"--budget SECONDS", "budgetSeconds", Argument::Kind::integer,
                   "How long --time may go on starting compilers (default: 120)"},
                  {"--target NAME", "target", Argument::Kind::text,
                   "Plan only this target, and say why its lone sources are alone"}},
    .scope = Method::Scope::oneConfiguration,
});

}  // namespace

std::vector<SpeedUpStep> stepsByCommand(const MethodContext& context) {
  SpeedUpResult result;
  const SpeedUpPlan plan = planSpeedUp(context.snapshot, {}, context.control);
  // What a plan that is in force saves is no longer to be had.
  for (const TargetPlan& target :
       plan.scan == context.snapshot.scan() ? std::span(plan.targets) : std::span<const TargetPlan>())
    addTarget(context, *plan.scan, target, false, result);
  addEditsOfSources(context.snapshot, context, false, result);
  std::erase_if(result.steps, [](const SpeedUpStep& step) { return step.command.empty(); });
  rankSteps(result.steps);
  std::vector<SpeedUpStep> joined;
  for (const SpeedUpStep& step : result.steps) {
    const auto first = std::ranges::find(joined, step.command, &SpeedUpStep::command);
    if (first != joined.end()) {
      first->saves += step.saves;
      continue;
    }
    joined.push_back(step);
    if (const auto others = std::ranges::count(result.steps, step.command, &SpeedUpStep::command) - 1;
        others > 0)
      joined.back().summary += ", with " + counted(others, "related step");
  }
  rankSteps(joined);
  return joined;
}

}  // namespace includelens

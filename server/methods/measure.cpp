#include "graph/timing/measure.hpp"

#include "server/methods/registration.hpp"

namespace includelens {
namespace {

constexpr std::size_t defaultBudgetSeconds = 60;
constexpr std::size_t maxBudgetSeconds = 86'400;

struct MeasureResult {
  struct Remark {
    std::string unit, file, reason;
    JSON_FIELDS(unit, file, reason)
  };
  std::size_t units = 0, unitsFromBuild = 0;
  double coverage = 0;
  bool usedWholeBudget = false;
  std::string timingFile;
  std::vector<Remark> scaledByBytes, skipped;
  JSON_FIELDS(units, unitsFromBuild, coverage, usedWholeBudget, timingFile, scaledByBytes, skipped)
};

MeasureResult answerMeasure(const MethodContext& context, const Params& params) {
  const std::size_t budget = params.optionalCount("budgetSeconds").value_or(defaultBudgetSeconds);
  if (budget == 0 || budget > maxBudgetSeconds)
    throw InputError(fmt::format("the budget must be from 1 to {} seconds", groupedDigits(maxBudgetSeconds)));
  const Snapshot& snapshot = context.snapshot;
  const timing::Measurement done =
      timing::measure(snapshot.requireScan(), snapshot.ownership(), snapshot.timings(),
                      std::chrono::seconds(budget), context.control);
  const auto listed = [&](const std::vector<timing::UnitRemark>& remarks) {
    std::vector<MeasureResult::Remark> list;
    for (const auto& [unit, reason] : remarks) {
      const auto [id, file] = withinUnit(context, unit);
      list.push_back({id, file, reason});
    }
    return list;
  };
  return {done.units,           done.unitsFromBuild,       done.coverage,
          done.usedWholeBudget, snapshot.timings().path(), listed(done.scaledByBytes),
          listed(done.failed)};
}

void renderMeasure(const MeasureResult& result, const Params& /*params*/, Printer& out) {
  const auto remark = [&](const std::vector<MeasureResult::Remark>& units, std::string_view what) {
    if (units.empty()) return;
    out.line(fmt::format("{} {}. {}{}: {}", counted(units.size(), "unit"), what,
                         units.size() > 1 ? "The first is " : "", units[0].file, units[0].reason),
             Style::warning);
  };
  out.line(fmt::format("Timed {}{}. Timed files hold {:.1f}% of the code that the build reads.",
                       counted(result.units, "translation unit"),
                       result.unitsFromBuild == 0 ? ""
                                                  : fmt::format(", {} by the build's own traces",
                                                                groupedDigits(result.unitsFromBuild)),
                       100 * result.coverage));
  remark(result.scaledByBytes, "had no trace, so the time is shared out by bytes, which is rough");
  remark(result.skipped, "could not be timed");
  if (result.usedWholeBudget)
    out.line("The budget ran out. Another run starts with the files that are untimed.");
  out.line("Sizes and savings now show estimated seconds too, marked with ≈.", Style::faint);
}

const MethodRegistration<answerMeasure, renderMeasure> measureMethod({
    .name = "measure",
    .command = "measure",
    .group = Method::Group::costs,
    .summary = "Learn how long the compiler takes over each file, so that answers show seconds",
    .details = "Compiles a few translation units without output, or reads the time traces that a build has "
               "left. The timings go to your cache folder, and nothing is written to the project.",
    .examples = {"includelens measure", "includelens measure --budget 300"},
    .arguments = {{"--budget SECONDS", "budgetSeconds", Argument::Kind::integer,
                   "Stop after this many seconds (default: 60)"}},
    .scope = Method::Scope::wholeProject,
});

}  // namespace
}  // namespace includelens

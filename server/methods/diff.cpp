#include <cstdlib>
#include <utility>

#include "graph/diff/growth.hpp"
#include "graph/support/words.hpp"
#include "server/methods/gates.hpp"
#include "server/methods/registration.hpp"

namespace includelens {

JSON_ENUM(GrowthCause::Kind, "added removed edited branches newUnit deletedUnit");

namespace {

struct DiffResult {
  struct Cause {
    std::string file, path;
    std::uint32_t line = 0;
    std::int64_t codeBytes = 0, units = 0;
    GrowthCause::Kind kind = GrowthCause::Kind::added;
    Seconds seconds;
    JSON_FIELDS(file, line, path, codeBytes, units, kind)
    JSON_FIELDS_IF_SET(seconds)
  };
  struct Totals {
    std::int64_t before = 0, after = 0;
    JSON_FIELDS(before, after)
  };
  struct Times {
    Seconds before, after;
    JSON_FIELDS(before, after)
  };
  std::string base, commit;
  Totals codeBytes;
  std::size_t units = 0, causeCount = 0;
  std::int64_t changedUnits = 0;
  std::vector<std::string> caveats, changedBuildFiles, uncompared;
  std::vector<Cause> causes;
  std::optional<std::int64_t> allowedGrowth;
  std::optional<bool> exceeded;
  std::optional<Times> seconds;
  Seconds buildSeconds;
  JSON_FIELDS(base, commit, codeBytes, units, changedUnits, causeCount, causes, caveats)
  JSON_FIELDS_IF_SET(changedBuildFiles, uncompared, allowedGrowth, exceeded, seconds, buildSeconds)

  bool failed() const { return exceeded == true; }
  bool isUndecided() const { return exceeded == false && !uncompared.empty(); }
  std::string whyUnchecked() const {
    return isUndecided() ? fmt::format("the change to {} could not be compared; see the answer for the cure",
                                       uncompared.front())
                         : "";
  }
};

struct GrowthLimit {
  double amount = 0;
  bool inPercent = true;

  std::int64_t bytesOver(std::int64_t before) const {
    constexpr double maxBytes = 1e18;  // A larger limit might not fit the result.
    const double bytes = inPercent ? amount * static_cast<double>(before) / 100 : amount;
    return static_cast<std::int64_t>(std::min(bytes, maxBytes));
  }
};

std::optional<GrowthLimit> growthLimitParam(const Params& params) {
  const std::optional<std::string> text = params.optionalText("maxGrowth");
  if (!text) return std::nullopt;
  if (const auto bytes = parseByteSize(*text)) return GrowthLimit{static_cast<double>(*bytes), false};
  std::string_view unit = *text;
  const std::optional<double> amount = takeDecimal(unit);
  if (!amount || *amount < 0 || !(withoutBlanks(unit).empty() || withoutBlanks(unit) == "%")) {
    throw InputError(fmt::format(
        "the growth limit must be a percentage such as 2% or a size such as 500kB, not '{}'", *text));
  }
  return GrowthLimit{*amount, true};
}

DiffResult answerDiff(const MethodContext& context, const Params& params) {
  params.choice("format", {"text", "markdown"});
  const std::optional<GrowthLimit> limit = growthLimitParam(params);
  const Scan& after = scanForGate(context);
  const BaseBuild base = baseBuildParam(context, params);
  const ScanPair scans(base.scan(), after, [&](const std::string& path) { return base.presentPathOf(path); });
  const Growth growth = growthBetween(scans, context.snapshot.root(), context.control);

  const std::string& configuration = after.database().entries[0].configuration;
  if (limit && base.hasOwnCommands() && !configuration.empty() && !params.has("configuration") &&
      base.scan().database().entries[0].configuration != configuration)
    throw InputError(
        fmt::format("the base's database has no configuration {}; run the gate for each, with "
                    "--configuration and that one's database",
                    configuration));
  const std::vector<std::string> generatorInputs = uncomparedInputsOf(context, base);

  DiffResult result{params.text("base"),
                    base.commit(),
                    {growth.before.codeBytes, growth.after.codeBytes},
                    after.unitCount(),
                    growth.causes.size(),
                    growth.changedUnits,
                    caveatsOf(context, base, generatorInputs),
                    shown(context, base.gaps().changedBuildFiles)};
  for (const auto* paths : {&base.gaps().changedBuildFiles, &base.gaps().changedSubmodules, &generatorInputs})
    append(result.uncompared, shown(context, *paths));
  for (const GrowthCause& cause : firstOf(growth.causes, params.limit())) {
    result.causes.push_back({shownPath(context, cause.at.file), shownPath(context, cause.target),
                             cause.at.line, cause.cost.codeBytes, cause.units, cause.kind,
                             cause.cost.seconds});
  }
  if (after.timeRates() != nullptr) result.seconds = {growth.before.seconds, growth.after.seconds};
  result.buildSeconds = context.snapshot.recordedBuildTime();
  if (limit) {
    result.allowedGrowth = limit->bytesOver(growth.before.codeBytes);
    result.exceeded = growth.after.codeBytes - growth.before.codeBytes > *result.allowedGrowth;
  }
  return result;
}

/// Marks up a name from the user's project.
using NameMarkup = std::string (*)(const std::string&);

std::string plainName(const std::string& name) { return name; }

std::string markdownText(const std::string& text, std::string_view harmless = "/.- ,'()") {
  std::string markup;
  for (const char c : printable(text)) {
    const bool safe = (c & 0x80) != 0 || isMadeOfAlphanumerics({&c, 1}, harmless);
    markup += safe ? std::string(1, c) : fmt::format("&#{};", static_cast<int>(c));
  }
  return markup;
}

/// The name stays text in a table's cell, and an `@` in it notifies nobody.
std::string markdownName(const std::string& name) {
  if (isMadeOfAlphanumerics(name, "/.-+:~^ _")) return fmt::format("`{}`", name);
  return "<code>" + markdownText(name, "/.- ") + "</code>";
}

std::string signedCost(const DiffResult::Cause& cause) {
  const Cost cost{.codeBytes = cause.codeBytes, .seconds = cause.seconds};
  return cause.codeBytes < 0 ? '-' + costText(-cost) : '+' + costText(cost);
}

/// The sentence starts with a space, unless it is empty.
std::string timeSentence(const DiffResult& result) {
  const Seconds change = result.seconds ? result.seconds->after + -result.seconds->before : Seconds();
  if (!change) return {};
  const bool grew = change > Seconds();
  return fmt::format(" It {} {}.", grew ? "adds" : "saves", estimateText(grew ? change : -change));
}

std::string growthSentence(const DiffResult& result, NameMarkup markup) {
  const auto [before, after] = result.codeBytes;
  const std::string base = markup(result.base);
  const char* subject =
      result.changedBuildFiles.empty() ? "The build" : "Leaving its changed build files aside, the build";
  if (before == after)
    return fmt::format("{} reads as much code as at {}: {}.", subject, base, humanBytes(after));
  const std::int64_t change = std::abs(after - before);
  // Deleted units have changed too, and can outnumber those that are left.
  const std::string units = std::cmp_greater(result.changedUnits, result.units)
                                ? counted(result.changedUnits, "unit")
                                : groupedDigits(result.changedUnits) + " of " + counted(result.units, "unit");
  return fmt::format("{} reads {} {} code than at {}: {} → {}{}, in {}.{}", subject, humanBytes(change),
                     after > before ? "more" : "less", base, humanBytes(before), humanBytes(after),
                     before == 0 ? "" : fmt::format(" ({})", percentOf(change, before)), units,
                     timeSentence(result));
}

std::string causePhrase(const DiffResult::Cause& cause, NameMarkup markup) {
  using enum GrowthCause::Kind;
  const std::string brings = cause.line == 0 ? "forces in " : "brings in ";
  if (cause.kind == added) return "now " + brings + markup(cause.path);
  if (cause.kind == removed) return "no longer " + brings + markup(cause.path);
  if (cause.kind == deletedUnit) return "is no longer a unit";
  if (cause.kind == branches) return "takes a different #if branch";
  return cause.kind == edited ? "its own code changed" : "is a new unit";
}

std::vector<std::string> closingRemarks(const DiffResult& result) {
  std::vector<std::string> remarks = result.caveats;
  if (const std::size_t more = result.causeCount - result.causes.size())
    remarks.insert(remarks.begin(), fmt::format("And {}.", counted(more, "smaller cause")));
  return remarks;
}

std::string limitSentence(const DiffResult& result) {
  if (result.isUndecided())
    return fmt::format("The gate cannot pass, as what was not compared may exceed the allowed growth of {}.",
                       humanBytes(*result.allowedGrowth));
  return fmt::format("That is {} the allowed growth of {}.", result.failed() ? "over" : "within",
                     humanBytes(*result.allowedGrowth));
}

void renderDiffMarkdown(const DiffResult& result, Printer& out) {
  out.raw("### Include cost\n\n").raw(growthSentence(result, markdownName));
  if (result.allowedGrowth) out.raw(fmt::format(" **{}**", limitSentence(result)));
  out.line();
  if (!result.causes.empty()) out.raw("\n| Code | Units | Line | Cause |\n|--:|--:|---|---|\n");
  for (const DiffResult::Cause& cause : result.causes) {
    out.raw(fmt::format("| {} | {} | {} | {} |\n", signedCost(cause), groupedDigits(cause.units),
                        markdownName(placeText(cause.file, cause.line)), causePhrase(cause, markdownName)));
  }
  for (const std::string& remark : closingRemarks(result)) out.line().raw(markdownText(remark)).line();
}

void renderDiff(const DiffResult& result, const Params& params, Printer& out) {
  if (params.optionalText("format") == "markdown") return renderDiffMarkdown(result, out);
  out.line(growthSentence(result, plainName), Style::heading);
  if (result.allowedGrowth)
    out.line(limitSentence(result), result.failed() || result.isUndecided() ? Style::bad : Style::good);
  std::vector<std::vector<Cell>> rows;
  for (const DiffResult::Cause& cause : result.causes) {
    rows.push_back({{signedCost(cause), Style::figure},
                    {groupedDigits(cause.units), Style::figure},
                    {placeText(cause.file, cause.line), Style::path},
                    {causePhrase(cause, plainName)}});
  }
  if (!rows.empty()) out.line().table({"Code", "Units", "Line", "Cause"}, rows);
  for (const std::string& remark : closingRemarks(result)) out.line(remark, Style::warning);
}

const MethodRegistration<answerDiff, renderDiff> diffMethod({
    .name = "diff",
    .command = "diff",
    .group = Method::Group::gates,
    .summary = "Show how the working tree changes the build's code bytes against a git revision",
    .details = "Needs no build and no checkout. Both sides use today's compile commands, unless the base's "
               "own are given.",
    .examples = {"includelens diff --base HEAD",
                 "includelens diff --base origin/main --format markdown --max-growth 2%"},
    .arguments = {baseArgument("The revision to compare with", true),
                  baseDatabaseArgument(),
                  {.name = "--max-growth",
                   .param = "maxGrowth",
                   .help = "Exit with 1 if the growth exceeds this: a percentage (2 or 2%) or a size "
                           "(500kB). Exit with 2 if a change could not be compared"},
                  {.name = "--format",
                   .param = "format",
                   .help = "How to print the result",
                   .choices = {"text", "markdown"}},
                  limitArgument("List this many causes (default: 20, or all with --json)"),
                  outputArgument()},
    .textLimit = 20,
    .scope = Method::Scope::oneConfiguration,
    .limitParam = "maxGrowth",
});

}  // namespace
}  // namespace includelens

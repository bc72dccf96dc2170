#include <charconv>
#include <cmath>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "graph/diff/base_scan.hpp"
#include "graph/diff/growth.hpp"
#include "graph/support/byte_size.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/words.hpp"
#include "server/methods/conventions.hpp"
#include "server/methods/gate.hpp"

namespace includelens {
namespace {

using nlohmann::json;

/// In the order of `GrowthCause::Kind`.
constexpr std::array<std::string_view, 5> causeKindNames = {"added", "removed", "edited", "branches",
                                                            "newUnit"};

struct GrowthLimit {
  double amount = 0;
  bool inPercent = true;

  std::int64_t bytesOver(std::int64_t before) const {
    return static_cast<std::int64_t>(
        std::min(inPercent ? amount * static_cast<double>(before) / 100 : amount, 1e18));
  }
};

std::optional<GrowthLimit> growthLimitParam(const Params& params) {
  const std::optional<std::string> text = params.optionalText("maxGrowth");
  if (!text) return std::nullopt;
  if (const auto bytes = parseByteSize(*text)) return GrowthLimit{static_cast<double>(*bytes), false};
  GrowthLimit limit;
  const auto [end, error] = std::from_chars(text->data(), text->data() + text->size(), limit.amount);
  const std::string_view unit = withoutBlanks(end);
  if (error != std::errc() || !std::isfinite(limit.amount) || limit.amount < 0 ||
      !(unit.empty() || unit == "%")) {
    throw InputError(
        fmt::format("the most growth is a share such as 2% or a size such as 500kB, not '{}'", *text));
  }
  return limit;
}

/// What the figures leave out.
json diffCaveats(const MethodContext& context, const Scan& before, const GitRevision& revision) {
  const Scan& after = context.snapshot.requireScan();
  std::int64_t inexact = 0;
  for (UnitIndex unit{}; unit < after.unitCount(); ++unit) {
    const bool existed = before.find(before.pathOf(before.sourceOf(unit))).has_value();
    if (!after.isExact(unit) || (existed && !before.isExact(unit))) ++inexact;
  }
  std::int64_t deleted = 0;
  for (const auto& [path, id] : revision.files()) {
    if (hasSourceExtension(path) && isWithin(context.snapshot.root(), path) &&
        !context.snapshot.disk().exists(path) && !before.find(path)) {
      ++deleted;
    }
  }
  json caveats = json::array();
  if (inexact != 0)
    caveats.push_back(
        fmt::format("{} could not be scanned exactly on one side or both.", counted(inexact, "unit")));
  if (deleted != 0) {
    caveats.push_back(
        fmt::format("Not counted, for want of a compile command: {}.", counted(deleted, "deleted source")));
  }
  return caveats;
}

json answerDiff(const MethodContext& context, const Params& params) {
  params.choice("format", {"text", "markdown"});
  const std::optional<GrowthLimit> limit = growthLimitParam(params);
  const std::string& root = context.snapshot.root();
  const Scan& after = scanForGate(context);
  const GitRevision revision(root, params.text("base"), context.control.stop);
  const auto before = scanAtRevision(context.snapshot.scan(), revision, root, context.control);
  const Growth growth = growthBetween(*before, after, root, context.control);

  json result = {{"base", params.text("base")},
                 {"commit", revision.commit()},
                 {"codeBytes", {{"before", growth.before}, {"after", growth.after}}},
                 {"units", after.unitCount()},
                 {"changedUnits", growth.changedUnits},
                 {"causeCount", growth.causes.size()},
                 {"causes", json::array()},
                 {"caveats", diffCaveats(context, *before, revision)}};
  for (const GrowthCause& cause :
       std::span(growth.causes).first(std::min(params.limit(), growth.causes.size()))) {
    result["causes"].push_back({{"file", shownPath(context, before->pathOf(cause.at.file))},
                                {"line", cause.at.line},
                                {"path", shownPath(context, before->pathOf(cause.target))},
                                {"codeBytes", cause.codeBytes},
                                {"units", cause.units},
                                {"kind", causeKindNames[static_cast<std::size_t>(cause.kind)]}});
  }
  if (limit) {
    result["allowedGrowth"] = limit->bytesOver(growth.before);
    result["exceeded"] = growth.after - growth.before > limit->bytesOver(growth.before);
  }
  return result;
}

/// Marks up a name from the user's project.
using NameMarkup = std::string (*)(const std::string&);

std::string plainName(const std::string& name) { return name; }

/// Stays text in a table's cell, and mentions nobody.
std::string markdownName(const std::string& name) {
  constexpr std::string_view harmless = "/.-+:~^ ";
  if (isMadeOfAlphanumerics(name, std::string(harmless) + '_')) return fmt::format("`{}`", name);
  std::string markup = "<code>";
  for (const char c : printable(name)) {
    const bool safe = (c & 0x80) != 0 || isMadeOfAlphanumerics({&c, 1}, "/.- ");
    markup += safe ? std::string(1, c) : fmt::format("&#{};", static_cast<int>(c));
  }
  return markup + "</code>";
}

std::string signedBytes(std::int64_t bytes) { return (bytes < 0 ? "-" : "+") + humanBytes(std::abs(bytes)); }

std::string growthSentence(const json& result, NameMarkup markup) {
  const std::int64_t before = result.at("codeBytes").at("before");
  const std::int64_t after = result.at("codeBytes").at("after");
  const std::string base = markup(result.at("base"));
  if (before == after)
    return fmt::format("The build reads as much code as at {}: {}.", base, humanBytes(after));
  const std::int64_t change = std::abs(after - before);
  return fmt::format("The build reads {} {} code than at {}: {} → {}{}, in {} of {}.", humanBytes(change),
                     after > before ? "more" : "less", base, humanBytes(before), humanBytes(after),
                     before == 0 ? "" : fmt::format(" ({})", percentOf(change, before)),
                     groupedDigits(result.at("changedUnits")), counted(result.at("units"), "unit"));
}

std::string causePhrase(const json& cause, NameMarkup markup) {
  const std::string kind = cause.at("kind");
  if (kind == "added") return "now brings in " + markup(cause.at("path"));
  if (kind == "removed") return "no longer brings in " + markup(cause.at("path"));
  if (kind == "branches") return "takes other branches";
  return kind == "edited" ? "its own code changed" : "is a new unit";
}

std::vector<std::string> closingRemarks(const json& result) {
  std::vector<std::string> remarks = result.at("caveats");
  if (const std::size_t more = result.at("causeCount").get<std::size_t>() - result.at("causes").size()) {
    remarks.insert(remarks.begin(), fmt::format("And {}.", counted(more, "smaller cause")));
  }
  return remarks;
}

std::string limitSentence(const json& result) {
  return fmt::format("That is {} the allowed growth of {}.",
                     result.at("exceeded").get<bool>() ? "over" : "within",
                     humanBytes(result.at("allowedGrowth")));
}

void renderDiffMarkdown(const json& result, Printer& out) {
  out.raw("### Include cost\n\n").raw(growthSentence(result, markdownName));
  if (result.contains("exceeded")) out.raw(fmt::format(" **{}**", limitSentence(result)));
  out.line();
  if (!result.at("causes").empty()) out.raw("\n| Code | Units | Line | Cause |\n|--:|--:|---|---|\n");
  for (const json& cause : result.at("causes")) {
    out.raw(fmt::format("| {} | {} | {} | {} |\n", signedBytes(cause.at("codeBytes")),
                        groupedDigits(cause.at("units")), markdownName(placeText(cause, "file")),
                        causePhrase(cause, markdownName)));
  }
  for (const std::string& remark : closingRemarks(result)) out.line().line(remark);
}

void renderDiff(const json& result, const Params& params, Printer& out) {
  if (params.optionalText("format") == "markdown") return renderDiffMarkdown(result, out);
  out.line(growthSentence(result, plainName), Style::heading);
  if (result.contains("exceeded"))
    out.line(limitSentence(result), result.value("exceeded", false) ? Style::bad : Style::good);
  std::vector<std::vector<Cell>> rows;
  for (const json& cause : result.at("causes")) {
    rows.push_back({{signedBytes(cause.at("codeBytes")), Style::figure},
                    {groupedDigits(cause.at("units")), Style::figure},
                    {placeText(cause, "file"), Style::path},
                    {causePhrase(cause, plainName)}});
  }
  if (!rows.empty()) out.line().table({"Code", "Units", "Line", "Cause"}, rows);
  for (const std::string& remark : closingRemarks(result)) out.line(remark, Style::faint);
}

void prepareDiff(json& params, bool asJson) {
  if (!asJson) params.emplace("limit", 20);
}

const MethodRegistration diffMethod({
    .name = "diff",
    .command = "diff",
    .summary = "Show how the working tree changes the build's code bytes against a git revision",
    .details = "Needs no build and no checkout. Both sides use today's compile commands.",
    .examples = {"includelens diff --base HEAD",
                 "includelens diff --base origin/main --format markdown --max-growth 2%"},
    .arguments =
        {{.name = "--base REV", .param = "base", .help = "The revision to compare with", .required = true},
         {.name = "--max-growth",
          .param = "maxGrowth",
          .help = "Exit with 1 past this growth: a share (2 or 2%) or a size (500kB)"},
         {.name = "--format",
          .param = "format",
          .help = "How to print the result",
          .choices = {"text", "markdown"}},
         limitArgument("List this many causes (default: 20, or all with --json)"),
         {"-o,--output", "output", Argument::Kind::outputFile, "Write to this file"}},
    .handle = answerDiff,
    .render = renderDiff,
    .prepare = prepareDiff,
    .exitStatus = [](const json& result) { return result.value("exceeded", false) ? 1 : 0; },
});

}  // namespace
}  // namespace includelens

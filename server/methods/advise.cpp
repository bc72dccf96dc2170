// Ranked edits that make the build read less, as a list or as a patch.
#include <map>

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <utf8.h>

#include "graph/advice/adviser.hpp"
#include "graph/advice/edit/edit_writer.hpp"
#include "graph/cost/build_costs.hpp"
#include "server/methods/conventions.hpp"

namespace includelens {
namespace {

using nlohmann::json;

constexpr std::size_t maxDetailsShown = 6;

json editsJson(const MethodContext& context, const std::vector<LineEdit>& edits) {
  json list = json::array();
  for (const LineEdit& edit : edits) {
    list.push_back({{"file", shownPath(context, edit.path)},
                    {"line", edit.line},
                    {"remove", edit.remove},
                    {"insert", edit.insert}});
  }
  return list;
}

json pathsJson(const MethodContext& context, const std::vector<std::string>& paths) {
  json list = json::array();
  for (const std::string& path : paths) list.push_back(shownPath(context, path));
  return list;
}

json adviceJson(const MethodContext& context, const Advice& advice) {
  static constexpr const char* kinds[] = {"remove", "move", "narrow", "forwardDeclare"};
  json item = {{"kind", kinds[static_cast<int>(advice.kind)]},
               {"summary", advice.summary},
               {"edits", editsJson(context, advice.edits)},
               {"saves", toJson(advice.saves)},
               {"verified", advice.verified ? json(*advice.verified) : json()},
               {"evidence", json::array()},
               {"unbuiltAtRisk", pathsJson(context, advice.unbuiltAtRisk)}};
  if (!advice.reason.empty()) item["reason"] = advice.reason;
  for (const Evidence& evidence : advice.evidence) {
    item["evidence"].push_back(
        {{"file", shownPath(context, evidence.path)}, {"line", evidence.line}, {"text", evidence.text}});
  }
  return item;
}

json verificationJson(const MethodContext& context, const Verification& verification) {
  const auto listed = [&](const std::vector<UncheckedUnit>& units) {
    json list = json::array();
    for (const UncheckedUnit& one : units) {
      list.push_back({{"file", shownPath(context, context.snapshot.scan()->sourceOf(one.unit))},
                      {"reason", one.reason}});
    }
    return list;
  };
  return {{"unitsAtRisk", verification.unitsAtRisk},   {"unitsPassed", verification.unitsPassed},
          {"compilerRuns", verification.compilerRuns}, {"failedBefore", listed(verification.failedBefore)},
          {"skipped", listed(verification.skipped)},   {"missingFiles", verification.missingFiles}};
}

// JSON holds only UTF-8, and a patch has to keep the bytes of a Latin-1 comment.
void addPatch(std::string patch, json& result) {
  result["patch"] = patch;
  if (utf8::is_valid(patch)) return;
  result["patchBytes"] = std::vector<std::uint8_t>(patch.begin(), patch.end());
}

json handleAdvise(const MethodContext& context, const Params& params) {
  const Scan& scan = context.snapshot.requireScan();
  AdviceRequest request{
      .limit = params.limit(), .verify = params.flag("verify"), .patch = params.flag("diff")};
  if (params.has("file")) request.file = scannedFileParam(context, params, "file");
  const AdviceReport report = advise(context.snapshot, request, context.control);

  json result = {
      {"advice", json::array()},       {"edits", editsJson(context, report.edits)},
      {"saves", toJson(report.saves)}, {"build", toJson(context.snapshot.costs(context.control).total())},
      {"kept", json::array()},         {"precompile", json::array()}};
  for (const Advice& advice : report.advice) result["advice"].push_back(adviceJson(context, advice));
  for (const KeptInclude& kept : report.kept) {
    json& item = result["kept"].emplace_back(
        json{{"line", kept.line}, {"path", shownPath(context, kept.target)}, {"names", kept.names}});
    if (!kept.reason.empty()) item["reason"] = kept.reason;
  }
  for (const PrecompiledHeader& header : report.precompile) {
    result["precompile"].push_back({{"path", shownPath(context, header.file)},
                                    {"include", header.spelling},
                                    {"units", scan.readersOf(header.file).size()},
                                    {"saves", toJson(header.saves)}});
  }
  if (report.verification) result["verification"] = verificationJson(context, *report.verification);
  result["unbuiltAtRisk"] = pathsJson(context, report.unbuiltAtRisk);
  if (request.patch) addPatch(report.patch, result);
  return result;
}

/// "a.h, b.h and 3 more"
std::string firstFew(const json& names) {
  constexpr std::size_t maxShown = 2;
  std::string text;
  for (std::size_t at = 0; at < std::min(names.size(), maxShown); ++at)
    text += (at == 0 ? "" : ", ") + names[at].get<std::string>();
  return names.size() > maxShown ? fmt::format("{} and {} more", text, names.size() - maxShown) : text;
}

std::string unbuiltText(const json& unbuilt) {
  return fmt::format("{} could not be checked: {}", counted(unbuilt.size(), "unbuilt file"),
                     firstFew(unbuilt));
}

void renderAdvice(std::size_t number, const json& advice, Printer& out) {
  const json& verified = advice["verified"];
  out.line(fmt::format("{}. {}", number, advice["summary"].get<std::string>()), Style::heading);
  out.text("   saves ").text(savingText(advice["saves"]), Style::figure).text(" · ");
  out.text(verified.is_null() ? "unverified"
           : verified         ? "verified"
                              : "failed",
           verified.is_null() ? Style::warning
           : verified         ? Style::good
                              : Style::bad);
  // Many pieces are unverified for one reason, which the totals give once.
  out.line(verified == false ? ": " + advice["reason"].get<std::string>() : "");
  const json& evidence = advice["evidence"];
  for (std::size_t at = 0; at < std::min(evidence.size(), maxDetailsShown); ++at) {
    out.text("   ")
        .text(placeText(evidence[at], "file"), Style::path)
        .line("  " + evidence[at]["text"].get<std::string>());
  }
  if (evidence.size() > maxDetailsShown) {
    out.line(fmt::format("   and {} more", evidence.size() - maxDetailsShown), Style::faint);
  }
  if (!advice["unbuiltAtRisk"].empty())
    out.line("   " + unbuiltText(advice["unbuiltAtRisk"]), Style::warning);
  out.line();
}

void renderKept(const json& kept, Printer& out) {
  std::vector<std::vector<Cell>> rows;
  for (const json& include : kept) {
    rows.push_back({{include["line"].dump(), Style::figure},
                    {include["path"], Style::path},
                    {include["names"].empty() ? include["reason"].get<std::string>()
                                              : advice::namesText(include["names"])}});
  }
  if (!rows.empty()) out.line().table({"Line", "Stays", "For"}, rows);
}

void renderPrecompile(const json& result, Printer& out) {
  std::vector<std::vector<Cell>> rows;
  std::int64_t total = 0;
  for (const json& header : result["precompile"]) {
    const std::int64_t bytes = header["saves"]["codeBytes"];
    total += bytes;
    rows.push_back({{header["include"], Style::path},
                    {groupedDigits(header["units"]), Style::figure},
                    {humanBytes(bytes), Style::figure}});
  }
  if (rows.empty()) return;
  out.line().line(fmt::format("Precompiling these would spare the parsing of {} ({} of the build):",
                              humanBytes(total), percentOf(total, result["build"]["codeBytes"])),
                  Style::heading);
  out.table({"Header", "Units", "Adds a saving of"}, rows);
}

void noteHeldBackAdvice(const json& result, std::vector<std::string>& lines) {
  std::map<std::string, std::int64_t> unverified;
  std::int64_t failed = 0;
  for (const json& advice : result["advice"]) {
    if (advice["verified"].is_null() && advice.contains("reason")) ++unverified[advice["reason"]];
    failed += advice["verified"] == false ? 1 : 0;
  }
  if (failed > 0 && result.contains("patch"))
    lines.push_back(fmt::format("{} of advice failed verification; run without --diff to see why.",
                                counted(failed, "piece")));
  for (const auto& [reason, count] : unverified)
    lines.push_back(fmt::format("{} of advice could not be verified: {}", counted(count, "piece"), reason));
}

std::vector<std::string> adviceTotals(const json& result) {
  const bool verified = result.contains("verification");
  const std::string saving =
      fmt::format("{} ({} of the build)", savingText(result["saves"]),
                  percentOf(result["saves"]["codeBytes"], result["build"]["codeBytes"]));
  std::vector<std::string> lines;
  if (result["edits"].empty()) {
    lines.emplace_back(result["advice"].empty() ? "No edit was found that is worth making."
                                                : "No edit could be verified.");
  } else if (verified) {
    lines.push_back(fmt::format("Together, the verified edits save {}.", saving));
  } else {
    lines.push_back(fmt::format(
        "Together, the edits save {}. Add --verify to check that the program stays the same.", saving));
  }
  if (verified && !result["edits"].empty()) {
    const json& verification = result["verification"];
    lines.push_back(fmt::format(
        "{} of {} at risk compiled to the same code, in {}.", groupedDigits(verification["unitsPassed"]),
        counted(verification["unitsAtRisk"], "unit"), counted(verification["compilerRuns"], "compiler run")));
  }
  // A daemon of an earlier release does not send this field.
  if (const json unbuilt = result.value("unbuiltAtRisk", json()); !unbuilt.empty())
    lines.push_back(unbuiltText(unbuilt) + ".");
  noteHeldBackAdvice(result, lines);
  return lines;
}

void renderAdvise(const json& result, const Params&, Printer& out) {
  if (result.contains("patch")) {
    const std::vector<std::uint8_t> bytes = result.value("patchBytes", std::vector<std::uint8_t>());
    out.raw(bytes.empty() ? result["patch"].get<std::string>() : std::string(bytes.begin(), bytes.end()));
    for (const std::string& line : adviceTotals(result)) out.note(line);
    return;
  }
  std::size_t number = 0;
  for (const json& advice : result["advice"]) renderAdvice(++number, advice, out);
  for (const std::string& line : adviceTotals(result)) out.line(line);
  renderKept(result["kept"], out);
  renderPrecompile(result, out);
}

const MethodRegistration adviseMethod({
    .name = "advise",
    .command = "advise",
    .summary = "Propose edits that make the build read less code",
    .details =
        "Removes includes, moves them to the files that need them, or replaces them by forward declarations, "
        "with the repairs that other files then need. Never changes your files.",
    .examples = {"includelens advise --limit 10", "includelens advise src/widget.h",
                 "includelens advise --verify --diff | git apply"},
    .arguments =
        {{.name = "FILE",
          .param = "file",
          .kind = Argument::Kind::file,
          .help = "Advise on this file's includes only, and say what needs the rest"},
         {.name = "--verify",
          .param = "verify",
          .kind = Argument::Kind::flag,
          .help =
              "Check that every unit at risk compiles to the same code; repair or drop the edits that fail"},
         {.name = "--diff",
          .param = "diff",
          .kind = Argument::Kind::flag,
          .help = "Print the edits as a patch for `git apply`"},
         limitArgument("The most pieces of advice")},
    .handle = handleAdvise,
    .render = renderAdvise,
});

}  // namespace
}  // namespace includelens

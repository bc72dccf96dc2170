#include <algorithm>
#include <charconv>
#include <set>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "graph/analysis/impact/affected_units.hpp"
#include "graph/build/database/ninja_log.hpp"
#include "graph/support/encoding.hpp"
#include "graph/support/platform/terminal.hpp"
#include "server/methods/conventions.hpp"

namespace includelens {
namespace {

using nlohmann::json;

void addRebuildTime(const Scan& scan, const std::set<UnitIndex>& units, json& result) {
  const std::vector<std::optional<std::int64_t>> times =
      recordedBuildTimes(scan.fileSystem(), scan.database());
  std::int64_t milliseconds = 0;
  std::int64_t recorded = 0;
  for (const UnitIndex unit : units) {
    milliseconds += times[unit].value_or(0);
    recorded += times[unit] ? 1 : 0;
  }
  if (recorded != 0) result["rebuild"] = {{"milliseconds", milliseconds}, {"units", recorded}};
}

json answerAffected(const MethodContext& context, const Params& params) {
  const Scan& scan = context.snapshot.requireScan();
  const std::vector<std::string> arguments = params.texts("files");
  std::vector<std::string> changed;
  std::ranges::transform(arguments, std::back_inserter(changed), pathOrName);
  const auto [units, unread] = findAffectedUnits(context.snapshot, changed, params.flag("onePerHeader"));
  json result = {{"unread", json::array()}, {"ids", json::array()}, {"totalUnits", scan.unitCount()}};
  for (const std::size_t position : unread) result["unread"].push_back(arguments[position]);
  std::set<std::string> sources;
  for (const UnitIndex unit : units) {
    sources.insert(shownPath(context, scan.sourceOf(unit)));
    result["ids"].push_back(scan.database().entries[unit].id);
  }
  result["units"] = sources;
  addRebuildTime(scan, units, result);
  return result;
}

std::string durationText(std::int64_t milliseconds) {
  if (milliseconds < 120'000) return fmt::format("{:.1f} s", static_cast<double>(milliseconds) / 1000);
  return fmt::format("{} min {} s", milliseconds / 60'000, milliseconds / 1000 % 60);
}

void renderAffected(const json& result, const Params& /*params*/, Printer& out) {
  for (const json& source : result.at("units")) out.line(source.get<std::string>());
  std::string summary = fmt::format("{} of {}", groupedDigits(result.at("ids").size()),
                                    counted(result.at("totalUnits"), "unit"));
  if (result.contains("rebuild")) {
    const json& rebuild = result.at("rebuild");
    summary += fmt::format(
        "; .ninja_log records {} for {} of them", durationText(rebuild.at("milliseconds")),
        rebuild.at("units") == result.at("ids").size() ? "all" : groupedDigits(rebuild.at("units")));
  }
  if (const json& unread = result.at("unread"); !unread.empty()) {
    summary += "; no unit reads " + unread.front().get<std::string>();
    if (unread.size() > 1) summary += " or " + counted(unread.size() - 1, "other file");
  }
  out.note(summary + ".");
}

/// Git quotes a name that has unusual bytes, and writes them as C escapes.
std::string withoutGitQuotes(std::string_view line) {
  if (line.size() < 2 || !line.starts_with('"') || !line.ends_with('"')) return std::string(line);
  std::string name;
  for (std::size_t at = 1; at + 1 < line.size(); ++at) {
    if (line[at] != '\\') {
      name += line[at];
      continue;
    }
    const std::string_view digits = line.substr(++at, 3);
    unsigned byte = 0;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), byte, 8).ptr == digits.data() + 3) {
      name += static_cast<char>(byte);
      at += 2;
    } else {
      const std::size_t letter = std::string_view("abtnvfr").find(line[at]);
      name += letter == std::string_view::npos ? line[at] : static_cast<char>('\a' + letter);
    }
  }
  return name;
}

void addPathsFromStdin(json& files) {
  std::string input = platform::readStandardInput();
  decodeText(input);
  const std::string_view separators("\0\r\n", 3);
  for (std::size_t start = 0; start < input.size();) {
    const std::size_t end = std::min(input.find_first_of(separators, start), input.size());
    if (end > start) files.push_back(withoutGitQuotes(std::string_view(input).substr(start, end - start)));
    start = end + 1;
  }
}

void prepareAffected(json& params, bool /*asJson*/) {
  if (!params.contains("files") && platform::isTerminal(stdin)) {
    throw InputError("name the changed files, or pipe them in: git diff --name-only | includelens affected");
  }
  json files = json::array();
  for (const json& file : params.value("files", json::array({"-"}))) {
    if (file == "-") {
      addPathsFromStdin(files);
    } else {
      files.push_back(file);
    }
  }
  params["files"] = std::move(files);
}

const MethodRegistration affectedMethod({
    .name = "affected",
    .command = "affected",
    .summary = "List the units that a change to some files rebuilds",
    .details = "Sources go to stdout, one a line. Their count, and their build time if .ninja_log has it, go "
               "to stderr. Files that no unit reads are passed over.",
    .examples = {"includelens affected Types.hpp",
                 "git diff --name-only main | includelens affected --one-per-header"},
    .arguments = {{"FILE", "files", Argument::Kind::file,
                   "The changed files; with none, or -, they are read from stdin", false, true},
                  {"--one-per-header", "onePerHeader", Argument::Kind::flag,
                   "Name only enough units to read each file once, as for a linter"}},
    .handle = answerAffected,
    .render = renderAffected,
    .prepare = prepareAffected,
});

}  // namespace
}  // namespace includelens

#include <algorithm>
#include <charconv>
#include <set>

#include "graph/analysis/impact/affected_units.hpp"
#include "graph/build/database/ninja_log.hpp"
#include "graph/diff/changed_files.hpp"
#include "graph/support/encoding.hpp"
#include "graph/support/platform/terminal.hpp"
#include "server/methods/gates.hpp"
#include "server/methods/registration.hpp"

namespace includelens {
namespace {

using nlohmann::json;

struct AffectedResult {
  /// The build time of the affected units that `.ninja_log` has a record of.
  struct Rebuild {
    std::int64_t milliseconds = 0;
    std::size_t units = 0;
    JSON_FIELDS(milliseconds, units)
  };
  std::size_t totalUnits = 0;
  std::set<std::string> units;  ///< Their sources, as users know them.
  std::vector<std::string> ids, unread, caveats;
  std::optional<Rebuild> rebuild;
  JSON_FIELDS(totalUnits, units, ids, unread)
  JSON_FIELDS_IF_SET(rebuild, caveats)
};

AffectedResult answerAffected(const MethodContext& context, const Params& params) {
  const Scan& scan = scanForGate(context);
  const std::vector<std::string> arguments =
      params.has("base") && !params.has("files") ? std::vector<std::string>() : params.texts("files");
  std::vector<std::string> changed;
  std::ranges::transform(arguments, std::back_inserter(changed), pathOrName);
  AffectedResult result{scan.unitCount()};
  if (params.has("base")) {
    const BaseBuild base = baseBuildParam(context, params);
    append(changed, filesChangedSince(base, context.snapshot, context.control));
    result.caveats = caveatsOf(context, base);
  }
  if (const std::vector<std::string>& foreign = scan.database().foreignSources; !foreign.empty()) {
    result.caveats.push_back(fmt::format("Sources in other languages, such as {}, are not listed.",
                                         shownPath(context, foreign.front())));
  }
  const auto [units, sources, unread] =
      findAffectedUnits(context.snapshot, changed, params.flag("onePerHeader"));
  const std::vector<std::optional<std::int64_t>> times =
      recordedBuildTimes(scan.fileSystem(), scan.database());
  for (const std::size_t position : unread) {
    if (position < arguments.size()) result.unread.push_back(arguments[position]);
  }
  for (const FileId source : sources) result.units.insert(shownPath(context, source));
  AffectedResult::Rebuild rebuild;
  for (const UnitIndex unit : units) {
    result.ids.push_back(scan.database().entries[unit].id);
    if (times[unit]) result.rebuild = rebuild = {rebuild.milliseconds + *times[unit], rebuild.units + 1};
  }
  return result;
}

void renderAffected(const AffectedResult& result, const Params& /*params*/, Printer& out) {
  for (const std::string& source : result.units) out.line(source);
  std::string summary =
      fmt::format("{} of {}", groupedDigits(result.ids.size()), counted(result.totalUnits, "unit"));
  if (const auto& rebuild = result.rebuild) {
    summary +=
        fmt::format("; .ninja_log records {} for {} of them", durationText({rebuild->milliseconds * 1000}),
                    rebuild->units == result.ids.size() ? "all" : groupedDigits(rebuild->units));
  }
  if (!result.unread.empty()) summary += "; no unit reads " + result.unread.front();
  if (result.unread.size() > 1) summary += " or " + counted(result.unread.size() - 1, "other file");
  out.note(summary + ".");
  for (const std::string& caveat : result.caveats) out.note("warning: " + caveat);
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
  for (const std::string_view line : fieldsOf(input, {"\0\r\n", 3})) files.push_back(withoutGitQuotes(line));
}

void prepareAffected(json& params, bool /*asJson*/) {
  if (!params.contains("files") && params.contains("base")) return;
  if (!params.contains("files") && platform::isTerminal(stdin)) {
    throw InputError("name the changed files, pipe them in, or name a revision with --base");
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

const MethodRegistration<answerAffected, renderAffected> affectedMethod({
    .name = "affected",
    .command = "affected",
    .group = Method::Group::gates,
    .summary = "List the translation units that a change to some files rebuilds",
    .details =
        "Sources go to stdout, one per line. Their count, and their build time if .ninja_log has it, go "
        "to stderr. Files that no unit reads are ignored.",
    .examples = {"includelens affected Types.hpp", "includelens affected --base origin/main",
                 "git diff --name-only main | includelens affected --one-per-header"},
    .arguments = {{"FILE", "files", Argument::Kind::file,
                   "The changed files; with none, or -, they are read from stdin", false, true},
                  {"--one-per-header", "onePerHeader", Argument::Kind::flag,
                   "List only enough units to read each file once, as for a linter"},
                  baseArgument("Take the changes since this revision, committed or not"),
                  baseDatabaseArgument()},
    .prepare = prepareAffected,
});

}  // namespace
}  // namespace includelens

#include "graph/speedup/plan_file.hpp"

#include <algorithm>
#include <charconv>
#include <set>

#include <fmt/format.h>

#include "graph/build/compilers/variant_commands.hpp"
#include "graph/build/database/build_folder.hpp"
#include "graph/speedup/plan_functions.hpp"
#include "graph/speedup/targets.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

constexpr std::uint64_t maxPlanBytes = 64 << 20;
constexpr std::string_view initialisersMark = "  # Checked initialisers: ";

/// Returns the one argument that a line of the plan has, after the command's name if that is there.
std::string argumentOn(std::string_view line) {
  line = withoutBlanks(line.substr(line.starts_with(' ') ? 0 : line.find('(') + 1));
  if (!line.starts_with('"')) return std::string(line.substr(0, line.find_first_of(" )")));
  std::string text;
  for (std::size_t at = 1; at < line.size() && line[at] != '"'; ++at)
    text += line[line[at] == '\\' && at + 1 < line.size() ? ++at : at];
  return text;
}

std::size_t checkedInitialisersOn(std::string_view line) {
  std::size_t count = 0;
  if (const std::size_t at = line.rfind(initialisersMark); at != line.npos)
    std::from_chars(line.data() + at + initialisersMark.size(), line.data() + line.size(), count);
  return count;
}

std::string listText(std::string_view keyword, const std::vector<std::string>& words) {
  std::string text = words.empty() ? "" : fmt::format("  {}\n", keyword);
  for (const std::string& word : words) text += fmt::format("    {}\n", cmakeWord(word));
  return text;
}

}  // namespace

std::string escapedForCmake(std::string_view text) {
  std::string escaped;
  for (const char c : text)
    escaped += std::string_view("\"\\$;").find(c) != text.npos ? std::string{'\\', c} : std::string{c};
  return escaped;
}

std::string cmakeWord(const std::string& text) {
  return isMadeOfAlphanumerics(text, "<>_./+-") ? text : '"' + escapedForCmake(text) + '"';
}

std::string StoredPlan::path() const { return joinPath(folder, planFileName); }

std::vector<UnitIndex> StoredPlan::Group::unitsIn(const Scan& scan) const {
  std::vector<UnitIndex> units;
  for (const Source& source : sources) {
    const FileId file = scan.find(scan.fileSystem().realPath(source.path)).value_or(noFile);
    for (const UnitIndex unit : scan.readersOf(file)) {
      if (scan.sourceOf(unit) == file && targetNamedIn(scan.database().entries[unit].output) == target)
        units.push_back(unit);
    }
  }
  return units;
}

// Each argument has a line of its own, and a command ends with a line that has only its parenthesis.
StoredPlan readPlanFile(const Snapshot& snapshot) {
  StoredPlan plan{
      cmakeSourceFolderOf(snapshot.disk(), std::string(folderOf(snapshot.requireScan().database().path)))};
  if (plan.folder.empty()) plan.folder = snapshot.root();
  plan.text = snapshot.fileSystem().readTextOrEmpty(plan.path(), maxPlanBytes);
  std::string list;
  for (const std::string_view line : fieldsOf(plan.text, "\r\n")) {
    const std::string argument = argumentOn(line);
    if (line.starts_with("includelens_join(")) {
      plan.groups.push_back({argument});
      list = "SOURCES";
    } else if (line.starts_with("includelens_precompile(")) {
      plan.headerSets.push_back({argument});
      list = "TARGETS";
    } else if (!line.starts_with(' ')) {
      list.clear();
    } else if (list.empty() || argument.empty() || argument[0] == '#') {
      continue;
    } else if (list == "SOURCES") {
      plan.groups.back().sources.push_back(
          {normalPath(joinPath(plan.folder, argument)), checkedInitialisersOn(line)});
    } else if (!line.starts_with("    ")) {
      list = argument;
    } else if (list == "SKIP") {
      plan.headerSets.back().skippedSources.push_back(normalPath(joinPath(plan.folder, argument)));
    } else {
      (list == "TARGETS" ? plan.headerSets.back().targets : plan.headerSets.back().headers)
          .push_back(argument);
    }
  }
  return plan;
}

std::string planFileText(const StoredPlan& plan, std::string_view system) {
  std::string text(planIntroduction);
  if (!system.empty()) text += fmt::format(planSystemTest, system);
  const bool shares = std::ranges::any_of(
      plan.headerSets, [](const StoredPlan::HeaderSet& set) { return set.targets.size() > 1; });
  if (shares || !plan.groups.empty()) text += planFunctionToCopyFlags;
  if (!plan.groups.empty()) text += planFunctionToJoin;
  if (!plan.headerSets.empty()) text += planFunctionToPrecompile;
  for (const StoredPlan::Group& group : plan.groups) {
    text += fmt::format("\nincludelens_join({}\n", cmakeWord(group.target));
    for (const StoredPlan::Source& source : group.sources)
      text += fmt::format("  {}{}\n", cmakeWord(pathBetween(plan.folder, source.path)),
                          source.checkedInitialisers == 0
                              ? ""
                              : fmt::format("{}{}", initialisersMark, source.checkedInitialisers));
    text += ")\n";
  }
  for (const StoredPlan::HeaderSet& set : plan.headerSets) {
    std::vector<std::string> skipped;
    for (const std::string& path : set.skippedSources) skipped.push_back(pathBetween(plan.folder, path));
    text +=
        fmt::format("\nincludelens_precompile({}\n{}{}{})\n", set.language, listText("TARGETS", set.targets),
                    listText("HEADERS", set.headers), listText("SKIP", skipped));
  }
  return text;
}

std::shared_ptr<const Scan> scanWithoutPlan(const Snapshot& snapshot, const StoredPlan& plan,
                                            const TaskControl& control, std::optional<FileId> focus) {
  const Scan& scan = snapshot.requireScan();
  const auto isUnityFile = [&](UnitIndex unit) {
    return baseNameOf(scan.database().entries[unit].file).starts_with("unity_includelens_");
  };
  const std::vector<UnitIndex> units =
      focus ? std::vector(scan.readersOf(*focus).begin(), scan.readersOf(*focus).end()) : scan.units();
  if (plan.text.empty() || (focus && std::ranges::none_of(units, isUnityFile))) return snapshot.scan();
  std::set<std::string> precompiled;
  for (const StoredPlan::HeaderSet& set : plan.headerSets)
    precompiled.insert(set.targets.begin(), set.targets.end());
  auto database = std::make_shared<Database>(scan.database().narrowedTo({}));
  for (const UnitIndex unit : units) {
    CompileEntry entry = scan.database().entries[unit];
    const std::string target = targetNamedIn(entry.output);
    if (target.starts_with("includelens_headers_") || (precompiled.contains(target) && compilesHeader(entry)))
      continue;
    if (precompiled.contains(target)) entry = withoutPrecompiledHeader(entry, {}).value_or(entry);
    if (!isUnityFile(unit)) {
      database->entries.push_back(std::move(entry));
      continue;
    }
    for (const IncludeSite& site : scan.includesOf(scan.sourceOf(unit), unit)) {
      if (site.targets.empty()) continue;
      CompileEntry& member = database->entries.emplace_back(entry);
      member.file = site.name;
      member.id = snapshot.shownPath(scan.pathOf(site.targets[0]));
    }
  }
  if (database->entries == scan.database().entries) return snapshot.scan();
  return scan.updated({.database = std::move(database)}, control);
}

}  // namespace includelens

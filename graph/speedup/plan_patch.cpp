#include "graph/speedup/plan_patch.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "graph/patch/patch.hpp"
#include "graph/speedup/plan_file.hpp"
#include "graph/support/input_error.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/sorted.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

constexpr std::uint64_t maxBuildFileBytes = 64 << 20;

std::string_view cmakeSystemOf(const Scan& scan, UnitIndex unit) {
  const std::shared_ptr<const Toolchain> toolchain =
      scan.setups().setupFor(scan.database().entries[unit]).toolchain;
  const auto defines = [&](std::string_view macro) {
    return toolchain->predefinedMacros().find(fmt::format("#define {} ", macro)) != std::string::npos;
  };
  if (defines("__ANDROID__")) return "Android";
  return defines("__linux__")   ? "Linux"
         : defines("_WIN32")    ? "Windows"
         : defines("__APPLE__") ? "Darwin"
                                : "";
}

void replaceTargets(StoredPlan& stored, const SpeedUpPlan& plan) {
  const auto isPlanned = [&](const std::string& name) {
    return std::ranges::any_of(plan.targets, [&](const TargetPlan& one) { return one.target.name == name; });
  };
  std::erase_if(stored.groups, [&](const StoredPlan::Group& group) { return isPlanned(group.target); });
  for (StoredPlan::HeaderSet& set : stored.headerSets) std::erase_if(set.targets, isPlanned);
  std::erase_if(stored.headerSets, [](const StoredPlan::HeaderSet& set) { return set.targets.empty(); });

  const auto pathOf = [&](UnitIndex unit) { return plan.scan->pathOf(plan.scan->sourceOf(unit)); };
  std::map<std::size_t, StoredPlan::HeaderSet> sets;
  for (const TargetPlan& target : plan.targets) {
    for (const std::vector<UnitIndex>& units : target.groups) {
      StoredPlan::Group& group = stored.groups.emplace_back(StoredPlan::Group{target.target.name});
      for (const UnitIndex unit : units)
        group.sources.push_back({pathOf(unit), plan.checkedInitialisers.at(unit)});
    }
    if (target.headers.empty() || target.target.system != BuildSystem::cmake) continue;
    StoredPlan::HeaderSet& set = sets[target.headerSet];
    set.language = target.target.isCplusplus ? "CXX" : "C";
    set.targets.push_back(target.target.name);
    set.headers.clear();
    for (const PrecompiledHeader& header : target.headers) set.headers.push_back(header.spelling);
    for (const LeftOut& skipped : target.withoutHeaders) set.skippedSources.push_back(pathOf(skipped.unit));
    sortUnique(set.skippedSources);
  }
  for (auto& [number, set] : sets) stored.headerSets.push_back(std::move(set));
  std::ranges::stable_sort(stored.groups, {}, &StoredPlan::Group::target);
  std::ranges::stable_sort(stored.headerSets, {}, &StoredPlan::HeaderSet::targets);
}

/// Returns the edits that give the file this text, in the line endings that it has.
std::vector<LineEdit> editsToWrite(const Snapshot& snapshot, const std::string& path, std::string text,
                                   bool appends) {
  if (!isWithin(snapshot.root(), path))
    throw InputError(fmt::format("{} lies outside the root; pass --root {}", path, folderOf(path)));
  if (!snapshot.fileSystem().exists(path)) return {{path, 1, 0, std::move(text)}};
  std::string bytes;
  snapshot.fileSystem().readFileInto(path, maxBuildFileBytes, bytes);
  if (appends && !bytes.empty() && !bytes.ends_with('\n')) text.insert(0, "\n");
  for (std::size_t at = 0; bytes.find("\r\n") != bytes.npos && (at = text.find('\n', at)) != text.npos;
       at += 2)
    text.insert(at, "\r");
  std::vector<LineEdit> edits = editsBetween(bytes, appends ? bytes + text : text);
  for (LineEdit& edit : edits) edit.file = path;
  return edits;
}

/// CMake names an object by its source's path from the target's folder.
std::string sourceFolderOf(const Scan& scan, const BuildTarget& target) {
  for (const UnitIndex unit : target.units) {
    const CompileEntry& entry = scan.database().entries[unit];
    const std::string_view object =
        std::string_view(entry.output).substr(entry.output.rfind(".dir/") + std::string_view(".dir/").size());
    const std::string_view source = object.substr(0, object.rfind('.'));
    if (hasPathSuffix(entry.file, source)) return std::string(startOfName(entry.file, source));
  }
  return {};
}

}  // namespace

std::vector<LineEdit> editsFor(const Snapshot& snapshot, const SpeedUpPlan& plan) {
  std::vector<LineEdit> edits;
  for (const TargetPlan& target : plan.targets) {
    if (target.target.system != BuildSystem::cmake && !target.headers.empty())
      append(edits, editsToWrite(snapshot, joinPath(snapshot.root(), headerPathOf(target)),
                                 headerTextOf(target), false));
  }
  StoredPlan stored = readPlanFile(snapshot);
  replaceTargets(stored, plan);
  if (stored.text.empty() && stored.groups.empty() && stored.headerSets.empty()) return edits;
  const std::string lists = joinPath(stored.folder, "CMakeLists.txt");
  if (!snapshot.fileSystem().isFile(lists))
    throw InputError(fmt::format("the targets are CMake's, but there is no {}", lists));
  if (snapshot.fileSystem().readTextOrEmpty(lists, maxBuildFileBytes).find(planFileName) == std::string::npos)
    append(edits,
           editsToWrite(snapshot, lists,
                        fmt::format("\ninclude(${{CMAKE_CURRENT_LIST_DIR}}/{})\n", planFileName), true));
  append(edits, editsToWrite(snapshot, stored.path(),
                             planFileText(stored, cmakeSystemOf(*plan.scan, UnitIndex{})), false));
  return edits;
}

std::string headerTextOf(const TargetPlan& plan) {
  std::string text;
  for (const PrecompiledHeader& header : plan.headers) text += fmt::format("#include {}\n", header.spelling);
  return text;
}

std::string headerPathOf(const TargetPlan& plan) {
  std::string stem =
      plan.target.name.starts_with('.') ? "all" + plan.target.name.substr(1) : plan.target.name;
  std::ranges::replace_if(stem, [](char c) { return !isMadeOfAlphanumerics({&c, 1}, "-"); }, '_');
  return fmt::format("pch/{}_pch.h", stem);
}

std::string cmakeLinesOf(const Scan& scan, const TargetPlan& plan) {
  const BuildTarget& target = plan.target;
  if (target.system != BuildSystem::cmake) return {};
  std::string text = fmt::format("target_precompile_headers({} PRIVATE", cmakeWord(target.name));
  for (const PrecompiledHeader& header : plan.headers) {
    std::string escaped = escapedForCmake(header.spelling);
    if (escaped.ends_with('>')) escaped.replace(escaped.size() - 1, 1, "$<ANGLE-R>");
    text += target.hasOtherLanguages ? fmt::format("\n  \"$<$<COMPILE_LANGUAGE:{}>:{}>\"",
                                                   target.isCplusplus ? "CXX" : "C", escaped)
                                     : "\n  " + cmakeWord(header.spelling);
  }
  text += ")\n";
  const std::string folder = sourceFolderOf(scan, target);
  if (!plan.withoutHeaders.empty() && !folder.empty())
    text += fmt::format("get_target_property(target_folder {} SOURCE_DIR)\n", cmakeWord(target.name));
  for (const LeftOut& skipped : plan.withoutHeaders) {
    const std::string& path = scan.database().entries[skipped.unit].file;
    text += fmt::format(
        "set_source_files_properties(\"{}\"\n  TARGET_DIRECTORY {} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)\n",
        folder.empty() ? escapedForCmake(path)
                       : "${target_folder}/" + escapedForCmake(pathBetween(folder, path)),
        cmakeWord(target.name));
  }
  return text;
}

std::string mesonArgumentOf(const TargetPlan& plan) {
  return fmt::format("{}_pch: '{}'", plan.target.isCplusplus ? "cpp" : "c", headerPathOf(plan));
}

}  // namespace includelens

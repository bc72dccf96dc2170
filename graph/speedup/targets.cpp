#include "graph/speedup/targets.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "graph/build/flags/flags.hpp"
#include "graph/scan/module_graph.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/sorted.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

std::string folderHolding(const Scan& scan, const std::vector<UnitIndex>& units, const std::string& root) {
  std::string_view shared = scan.pathOf(scan.sourceOf(units[0]));
  for (const UnitIndex unit : units)
    shared = shared.substr(0, sharedFolderLength(shared, scan.pathOf(scan.sourceOf(unit))));
  const std::string folder = normalPath(shared);
  return folder == root ? "." : std::string(displayPath(root, folder));
}

/// Returns the compiler and the flags, without those that name the source or an output.
std::string flagsTextOf(const CompileEntry& entry) {
  std::string text = entry.arguments.empty() ? "" : entry.arguments[0];
  for (const Flag& flag : parseFlags(entry)) {
    const bool namesFile =
        flag.meaning == FlagMeaning::input || (flag.safety == FlagSafety::dropped && !flag.value.empty());
    if (!namesFile) (text += '\n') += flag.text();
  }
  return text;
}

BuildSystem systemOf(const CompileEntry& entry) {
  const auto has = [&](std::string_view part) { return entry.output.find(part) != std::string::npos; };
  return has("/CMakeFiles/") ? BuildSystem::cmake : has(".p/") ? BuildSystem::meson : BuildSystem::other;
}

BuildTarget targetOf(const Scan& scan, std::string name, const std::vector<UnitIndex>& units) {
  BuildTarget target{std::move(name), systemOf(scan.database().entries[units[0]])};
  std::vector<UnitIndex> inC;
  std::vector<UnitIndex> inCplusplus;
  for (const UnitIndex unit : units) {
    const CompileEntry& entry = scan.database().entries[unit];
    const PreprocessorSetup setup = scan.setups().setupFor(entry);
    const Dialect& dialect = setup.toolchain->dialect();
    target.compiler = dialect.family;
    target.isPrecompiled |= entry.usesPrecompiledHeader || setup.usesPrecompiled;
    target.isJoined |= entry.file.find(".dir/Unity/") != std::string::npos;
    // Nothing may precede a module's first line.
    const bool usesModules =
        !scan.modules().providedBy(unit).empty() || !scan.modules().importsOf(unit).empty();
    if (!dialect.assembly && !usesModules) (dialect.cplusplus ? inCplusplus : inC).push_back(unit);
    target.hasOtherLanguages |= dialect.assembly;
    if (usesModules) target.unitsWithOwnFlags.push_back(unit);
  }
  target.isCplusplus = inCplusplus.size() >= inC.size();
  target.hasOtherLanguages |= !inC.empty() && !inCplusplus.empty();
  std::map<std::string, std::vector<UnitIndex>> byFlags;
  for (const UnitIndex unit : target.isCplusplus ? inCplusplus : inC)
    byFlags[flagsTextOf(scan.database().entries[unit])].push_back(unit);
  if (byFlags.empty()) return target;
  // A source's own flags come on top of the target's.
  const auto plainest = std::ranges::min_element(byFlags, {}, [](const auto& one) {
    return std::pair(std::ranges::count(one.first, '\n'), -std::ssize(one.second));
  });
  target.flags = plainest->first;
  for (auto& [flags, alike] : byFlags)
    append(flags == target.flags ? target.units : target.unitsWithOwnFlags, alike);
  return target;
}

}  // namespace

std::string targetNamedIn(std::string_view output) {
  const std::vector<std::string_view> folders = fieldsOf(folderOf(output), "/");
  for (std::size_t at = folders.size(); at-- > 1;) {
    const std::string_view folder = folders[at];
    if (folders[at - 1] == "_objs") return std::string(folder);
    if (folder.ends_with(".p") || (folders[at - 1] == "CMakeFiles" && folder.ends_with(".dir")))
      return std::string(folder.substr(0, folder.rfind('.')));
  }
  return {};
}

std::vector<BuildTarget> targetsOf(const Scan& scan, const std::string& root) {
  std::map<std::string, std::vector<UnitIndex>> byName;
  std::map<std::string, std::vector<UnitIndex>> byFlags;
  for (const UnitIndex unit : scan.units()) {
    const CompileEntry& entry = scan.database().entries[unit];
    const std::string name = targetNamedIn(entry.output);
    (name.empty() ? byFlags[flagsTextOf(entry)] : byName[name]).push_back(unit);
  }
  for (auto& [key, units] : byFlags) {
    const std::string folder = folderHolding(scan, units, root);
    std::string name = folder;
    for (int number = 2; byName.contains(name); ++number) name = fmt::format("{}#{}", folder, number);
    byName[name] = std::move(units);
  }
  std::vector<BuildTarget> targets;
  for (const auto& [name, units] : byName) {
    std::map<std::string_view, std::vector<UnitIndex>> byConfiguration;
    for (const UnitIndex unit : units)
      byConfiguration[scan.database().entries[unit].configuration].push_back(unit);
    for (const auto& [configuration, part] : byConfiguration) targets.push_back(targetOf(scan, name, part));
  }
  return targets;
}

}  // namespace includelens

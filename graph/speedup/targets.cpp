#include "graph/speedup/targets.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "graph/scan/module_graph.hpp"
#include "graph/support/words.hpp"
#include "graph/timing/keys.hpp"

namespace includelens {
namespace {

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

std::string folderHolding(const Scan& scan, const std::vector<UnitIndex>& units, const std::string& root) {
  std::string_view shared = scan.pathOf(scan.sourceOf(units[0]));
  for (const UnitIndex unit : units)
    shared = shared.substr(0, sharedFolderLength(shared, scan.pathOf(scan.sourceOf(unit))));
  const std::string folder = normalPath(shared);
  return folder == root ? "." : std::string(displayPath(root, folder));
}

BuildTarget targetOf(const Scan& scan, std::string name, const std::vector<UnitIndex>& units) {
  BuildTarget target{std::move(name)};
  std::vector<UnitIndex> inC;
  for (const UnitIndex unit : units) {
    const PreprocessorSetup setup = scan.setups().setupFor(scan.database().entries[unit]);
    const Dialect& dialect = setup.toolchain->dialect();
    target.compiler = dialect.family;
    target.isPrecompiled |= std::ranges::any_of(setup.forcedIncludes, [](const ForcedInclude& forced) {
      return baseNameOf(forced.name).find("pch") != std::string_view::npos;
    });
    // Nothing may precede a module's first line.
    if (!dialect.assembly && scan.modules().providedBy(unit).empty())
      (dialect.cplusplus ? target.units : inC).push_back(unit);
  }
  target.isCplusplus = target.units.size() >= inC.size();
  if (!target.isCplusplus) target.units = std::move(inC);
  target.hasOtherLanguages = target.units.size() < units.size();
  return target;
}

}  // namespace

std::vector<BuildTarget> targetsOf(const Scan& scan, const std::string& root) {
  std::map<std::string, std::vector<UnitIndex>> byName;
  std::map<std::string, std::vector<UnitIndex>> byFlags;
  timing::FlagKeys flags(scan);
  for (const UnitIndex unit : scan.units()) {
    const std::string name = targetNamedIn(scan.database().entries[unit].output);
    (name.empty() ? byFlags[flags.of(unit)] : byName[name]).push_back(unit);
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

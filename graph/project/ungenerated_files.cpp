#include "graph/project/ungenerated_files.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "graph/support/sorted.hpp"
#include "graph/unbuilt/source_tree.hpp"

namespace includelens {
namespace {

std::string buildCommandFor(const Snapshot& snapshot) {
  const std::string folder(folderOf(snapshot.requireScan().database().path));
  const auto has = [&](std::string_view name) { return snapshot.disk().exists(joinPath(folder, name)); };
  const std::string shown = folder == snapshot.root() ? "." : snapshot.shownPath(folder);
  if (has("CMakeCache.txt")) return fmt::format(", as with `cmake --build {}`", shown);
  return has("build.ninja") ? fmt::format(", as with `ninja -C {}`", shown) : "";
}

std::string ungeneratedMessage(const Snapshot& snapshot, const std::vector<std::string>& names) {
  constexpr std::size_t maxNamed = 3;
  std::set<std::string_view> generators;
  for (const std::string& name : names) generators.insert(generatorOf(name));
  const std::string tools = generators.contains("") ? "" : fmt::format(" by {}", fmt::join(generators, ", "));
  const std::string more =
      names.size() > maxNamed ? fmt::format(" and {} more", names.size() - maxNamed) : "";
  return fmt::format(
      "files that look generated{} do not exist yet: {}{}. Build the project once to make them{}; "
      "until then, the units that need them are inexact",
      tools, fmt::join(firstOf(names, maxNamed), ", "), more, buildCommandFor(snapshot));
}

}  // namespace

UngeneratedFiles::UngeneratedFiles(const Snapshot& snapshot, const TaskControl& control) {
  const Scan& scan = snapshot.requireScan();
  const Ownership& ownership = snapshot.ownership();
  const auto looksGenerated = [&](std::string_view name) {
    return !generatorOf(name).empty() || isWithinAny(ownership.buildFolders, name);
  };
  std::vector<std::string> names;
  const auto add = [&](FileId file, std::uint32_t line, std::string_view name) {
    places_.emplace(scan.pathOf(file), line);
    names.emplace_back(baseNameOf(name));
  };
  for (const UnitIndex unit : scan.units()) {
    const FileId source = scan.sourceOf(unit);
    const std::string& path = scan.pathOf(source);
    if (scan.readersOf(source).empty() && looksGenerated(path) && !snapshot.fileSystem().exists(path))
      add(source, 0, path);
  }
  for (const auto& [at, name] : scan.unresolvedIncludes()) {
    if (!looksGenerated(name)) continue;
    // If the project has a file of that name, the fault lies in the search path.
    const bool isInProject =
        std::ranges::any_of(snapshot.sourceTree(control).endingIn(baseNameOf(name)),
                            [&](std::string_view path) { return ownership.isProjectFile(path); });
    if (!isInProject) add(at.file, at.line, name);
  }
  if (!names.empty())
    notice_ = {scan.database().path, 0, ungeneratedMessage(snapshot, sortedUnique(std::move(names)))};
}

}  // namespace includelens

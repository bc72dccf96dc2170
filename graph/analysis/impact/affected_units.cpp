#include "graph/analysis/impact/affected_units.hpp"

#include <algorithm>

#include "graph/analysis/reach/lookup.hpp"
#include "graph/support/sorted.hpp"

namespace includelens {
namespace {

/// Returns the changed file if a unit reads it or, if it was deleted, the files that still include it.
std::vector<FileId> filesTouchedBy(const Snapshot& snapshot, const std::string& argument,
                                   const std::vector<UnresolvedInclude>& unresolved) {
  const Scan& scan = snapshot.requireScan();
  const std::optional<std::string> file = findScannedFile(snapshot, argument);
  if (const std::optional<FileId> id = file ? scan.find(*file) : std::nullopt) return {*id};
  if (file) return {};
  const std::string path = normalPath(joinPath(snapshot.root(), argument));
  std::vector<FileId> includers;
  for (const UnresolvedInclude& include : unresolved) {
    const std::string beside = normalPath(joinPath(folderOf(scan.pathOf(include.at.file)), include.name));
    if (path == beside || hasPathSuffix(path, include.name)) includers.push_back(include.at.file);
  }
  return includers;
}

/// Chooses every changed source, and then a unit for each header that no chosen unit reads.
std::set<UnitIndex> oneUnitForEach(const Scan& scan, std::vector<FileId> files) {
  const auto isSource = [&](FileId file) { return scan.sourceOf(contextOf(scan, file)) == file; };
  std::ranges::stable_partition(files, isSource);
  std::set<UnitIndex> units;
  for (const FileId file : files) {
    const bool covered =
        std::ranges::any_of(scan.readersOf(file), [&](UnitIndex unit) { return units.contains(unit); });
    if (!covered || isSource(file)) units.insert(contextOf(scan, file));
  }
  return units;
}

}  // namespace

AffectedUnits findAffectedUnits(const Snapshot& snapshot, const std::vector<std::string>& changed,
                                bool onePerHeader) {
  const Scan& scan = snapshot.requireScan();
  const std::vector<UnresolvedInclude> unresolved = scan.unresolvedIncludes();
  AffectedUnits affected;
  std::vector<FileId> files;
  for (std::size_t position = 0; position < changed.size(); ++position) {
    const std::vector<FileId> touched = filesTouchedBy(snapshot, changed[position], unresolved);
    if (touched.empty()) affected.unread.push_back(position);
    append(files, touched);
  }
  if (onePerHeader) {
    affected.units = oneUnitForEach(scan, std::move(files));
  } else {
    for (const FileId file : files)
      affected.units.insert(scan.readersOf(file).begin(), scan.readersOf(file).end());
  }
  return affected;
}

}  // namespace includelens

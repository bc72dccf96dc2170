#include "graph/analysis/impact/affected_units.hpp"

#include <algorithm>

#include "graph/analysis/reach/lookup.hpp"
#include "graph/analysis/reach/unity_sources.hpp"
#include "graph/scan/module_graph.hpp"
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

using Embeddings = std::vector<std::pair<UnitIndex, FileId>>;

Embeddings embeddingsIn(const Scan& scan) {
  Embeddings embeddings;
  for (const UnitIndex unit : scan.units()) {
    for (const FileId file : scan.embeddedBy(unit)) embeddings.emplace_back(unit, file);
  }
  return embeddings;
}

std::vector<UnitIndex> unitsEmbedding(const Snapshot& snapshot, const std::string& argument,
                                      const Embeddings& embeddings) {
  if (embeddings.empty()) return {};
  const std::string path = findScannedFile(snapshot, argument).value_or(argument);
  std::vector<UnitIndex> units;
  for (const auto& [unit, file] : embeddings) {
    if (hasPathSuffix(snapshot.scan()->pathOf(file), path)) units.push_back(unit);
  }
  return units;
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
  std::vector<UnitIndex> units;
  const Embeddings embeddings = embeddingsIn(scan);
  for (std::size_t position = 0; position < changed.size(); ++position) {
    const std::vector<FileId> touched = filesTouchedBy(snapshot, changed[position], unresolved);
    const std::vector<UnitIndex> embedding = unitsEmbedding(snapshot, changed[position], embeddings);
    if (touched.empty() && embedding.empty()) affected.unread.push_back(position);
    append(files, touched);
    append(units, firstOf(embedding, onePerHeader ? 1 : SIZE_MAX));
  }
  if (onePerHeader) {
    affected.units = oneUnitForEach(scan, files);
  } else {
    for (const FileId file : files)
      units.insert(units.end(), scan.readersOf(file).begin(), scan.readersOf(file).end());
    units = scan.modules().withImporters(sortedUnique(std::move(units)));
  }
  affected.units.insert(units.begin(), units.end());
  sortUnique(files);
  for (const UnitIndex unit : affected.units) {
    for (const FileId source : sourcesReaching(snapshot, unit, files)) affected.sources.insert(source);
  }
  return affected;
}

}  // namespace includelens

#include "graph/analysis/reach/unity_sources.hpp"

#include <algorithm>

#include "graph/model/unit_walk.hpp"
#include "graph/support/sorted.hpp"

namespace includelens {

std::vector<FileId> unitySourcesOf(const Snapshot& snapshot, UnitIndex unit) {
  const Scan& scan = snapshot.requireScan();
  const auto isOwn = [&](FileId file) { return snapshot.ownership().isProjectFile(scan.pathOf(file)); };
  std::vector<FileId> sources = scan.includedSourcesOf(unit);
  if (std::ranges::none_of(sources, isOwn) || isOwn(scan.sourceOf(unit))) sources.clear();
  return sources;
}

std::vector<FileId> sourcesReaching(const Snapshot& snapshot, UnitIndex unit,
                                    const std::vector<FileId>& files) {
  const Scan& scan = snapshot.requireScan();
  const std::vector<FileId> sources = unitySourcesOf(snapshot, unit);
  if (sources.empty()) return {scan.sourceOf(unit)};
  const UnitGraph graph = scan.graphOf(unit);
  std::vector<FileId> reaching;
  std::ranges::copy_if(sources, std::back_inserter(reaching), [&](FileId source) {
    const UnitWalk walk(graph, entriesOf(graph, source));
    return std::ranges::any_of(walk.reached(),
                               [&](EntryIndex entry) { return holds(files, graph.entries[entry].file); });
  });
  return reaching.empty() ? sources : reaching;
}

FileId sourceShownFor(const Snapshot& snapshot, UnitIndex unit, FileId file) {
  const Scan& scan = snapshot.requireScan();
  if (file == scan.sourceOf(unit)) return file;
  return std::ranges::max(sourcesReaching(snapshot, unit, {file}), {}, [&](FileId source) {
    return pathSimilarity(scan.pathOf(source), scan.pathOf(file));
  });
}

}  // namespace includelens

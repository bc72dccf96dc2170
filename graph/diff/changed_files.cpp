#include "graph/diff/changed_files.hpp"

#include <algorithm>
#include <set>

#include "graph/diff/generated_changes.hpp"
#include "graph/diff/scan_pair.hpp"
#include "graph/scan/module_graph.hpp"
#include "graph/support/sorted.hpp"

namespace includelens {
namespace {

bool hasSameCommand(const BaseBuild& base, const CompileEntry& before, const CompileEntry& after) {
  const auto inPresentFolders = [&](const std::string& word) { return base.inPresentFolders(word); };
  return std::ranges::equal(before.arguments, after.arguments, {}, inPresentFolders) &&
         std::ranges::equal(before.environment, after.environment, {}, inPresentFolders);
}

bool importsTheSame(const BaseBuild& base, UnitIndex before, const Scan& present, UnitIndex after) {
  const auto providerIn = [](const Scan& scan, const Import& import) {
    return import.target == noFile ? std::string() : scan.pathOf(import.target);
  };
  return std::ranges::equal(base.scan().modules().importsOf(before), present.modules().importsOf(after),
                            [&](const Import& earlier, const Import& later) {
                              return base.inPresentFolders(providerIn(base.scan(), earlier)) ==
                                     providerIn(present, later);
                            });
}

}  // namespace

std::vector<std::string> filesChangedSince(const BaseBuild& base, const Snapshot& snapshot,
                                           const TaskControl& control) {
  const Scan& present = *snapshot.scan();
  const Scan& earlier = base.scan();
  const ScanPair pair(earlier, present, [&](const std::string& path) { return base.inPresentFolders(path); });
  std::set<FileId> changed;
  std::vector<FileId> files = present.files();
  for (const UnitIndex unit : present.units()) append(files, present.embeddedBy(unit));
  for (const FileId file : sortedUnique(std::move(files))) {
    control.throwIfCancelled();
    const std::string& path = present.pathOf(file);
    const std::optional<FileId> earlierId = pair.earlierIdOf(file);
    // A file that the base did not read may still have been there, unchanged.
    const std::string earlierPath = earlierId ? earlier.pathOf(*earlierId) : base.inCheckout(path);
    if (isWithinAny(base.gaps().changedSubmodules, path) || !base.hasSameText(earlierPath, path))
      changed.insert(file);
  }

  std::vector<std::string> paths;
  for (const FileId file : changed) paths.push_back(present.pathOf(file));
  for (const GeneratedChange& change : findGeneratedChanges(base, snapshot, control))
    paths.push_back(change.output);
  for (const auto& [before, after] : pair.units()) {
    control.throwIfCancelled();
    if (!after) continue;
    const UnitGraph graph = present.graphOf(*after);
    const bool readsChanged =
        std::ranges::any_of(graph.entries, [&](const auto& entry) { return changed.contains(entry.file); });
    const bool mayHaveOtherFlags = !base.gaps().changedBuildFiles.empty();
    if (readsChanged && !mayHaveOtherFlags) continue;
    if (!before || mayHaveOtherFlags || !readsTheSame(pair.earlierGraphOf(*before), graph) ||
        !std::ranges::equal(earlier.branchesByEntry(*before), present.branchesByEntry(*after),
                            std::ranges::equal) ||
        !importsTheSame(base, *before, present, *after) ||
        !hasSameCommand(base, earlier.database().entries[*before], present.database().entries[*after]))
      paths.push_back(present.pathOf(present.sourceOf(*after)));
  }
  return paths;
}

}  // namespace includelens

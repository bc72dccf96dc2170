#include "graph/diff/changed_files.hpp"

#include <algorithm>
#include <set>

#include "graph/diff/scan_pair.hpp"
#include "graph/support/sorted.hpp"

namespace includelens {
namespace {

bool hasSameCommand(const BaseBuild& base, const CompileEntry& before, const CompileEntry& after) {
  const auto inPresentFolders = [&](const std::string& word) { return base.inPresentFolders(word); };
  return std::ranges::equal(before.arguments, after.arguments, {}, inPresentFolders) &&
         std::ranges::equal(before.environment, after.environment, {}, inPresentFolders);
}

}  // namespace

std::vector<std::string> filesChangedSince(const BaseBuild& base, const Scan& present,
                                           const TaskControl& control) {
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
  for (const auto& [before, after] : pair.units()) {
    control.throwIfCancelled();
    if (!after) continue;
    const UnitGraph graph = present.graphOf(*after);
    if (std::ranges::any_of(graph.entries, [&](const auto& entry) { return changed.contains(entry.file); }))
      continue;
    if (!before || !readsTheSame(pair.earlierGraphOf(*before), graph) ||
        !hasSameCommand(base, earlier.database().entries[*before], present.database().entries[*after]))
      paths.push_back(present.pathOf(present.sourceOf(*after)));
  }
  return paths;
}

}  // namespace includelens

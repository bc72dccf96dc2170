#include "graph/check/unity_clashes.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "graph/speedup/join_guard.hpp"
#include "graph/speedup/plan_file.hpp"

namespace includelens {

std::vector<Finding> findUnityClashes(const Snapshot& snapshot, std::optional<FileId> focus,
                                      const TaskControl& control) {
  const Scan& loaded = snapshot.requireScan();
  if (focus && !hasSourceExtension(loaded.pathOf(*focus))) return {};
  StoredPlan plan = readPlanFile(snapshot);
  std::erase_if(plan.groups, [&](const StoredPlan::Group& group) {
    return focus && std::ranges::count(group.sources, loaded.pathOf(*focus), &StoredPlan::Source::path) == 0;
  });
  if (plan.groups.empty()) return {};
  const std::shared_ptr<const Scan> scan = scanWithoutPlan(snapshot, plan, control, focus);
  std::vector<UnitIndex> joined;
  for (const StoredPlan::Group& group : plan.groups) append(joined, group.unitsIn(*scan));
  const JoinGuard guard(*scan, snapshot.ownership(), joined, control);

  std::vector<Finding> findings;
  const auto report = [&](FileLine at, FileId source, const std::string& reason) {
    if (loaded.readersOf(at.file).empty() || (focus && at.file != focus)) at = {source, 1};
    if (loaded.readersOf(at.file).empty() || (focus && at.file != focus)) return;
    findings.push_back(
        {.kind = CheckKind::unityClash,
         .at = at,
         .message = fmt::format("a unity group is no longer safe: {}; `includelens speed-up --diff` mends {}",
                                reason, planFileName),
         .unit = loaded.readersOf(at.file)[0],
         .subject = reason});
  };
  for (const StoredPlan::Group& group : plan.groups) {
    const std::vector<UnitIndex> units = group.unitsIn(*scan);
    for (auto unit = units.begin(); unit != units.end(); ++unit) {
      const FileId source = scan->sourceOf(*unit);
      const auto stored = std::ranges::find(group.sources, scan->pathOf(source), &StoredPlan::Source::path);
      const std::vector<std::uint32_t>& lines = guard[source].initialiserLines;
      if (stored != group.sources.end() && lines.size() > stored->checkedInitialisers)
        report({source, lines.back()}, source,
               fmt::format("{} may have a new static initialiser, whose order could matter",
                           guard.shown(source)));
      for (auto other = units.begin(); other != unit; ++other) {
        if (focus && source != focus && scan->sourceOf(*other) != focus) continue;
        // The order puts the finding in the file that the user is looking at, if it can lie there.
        const bool comesFirst = scan->sourceOf(*other) != focus;
        if (const std::optional<Clash> clash = guard.clashBetween(
                guard.readingOf(comesFirst ? *unit : *other), guard.readingOf(comesFirst ? *other : *unit)))
          report(clash->at, focus.value_or(source), clash->reason);
      }
    }
  }
  return findings;
}

}  // namespace includelens

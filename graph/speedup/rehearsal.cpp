#include "graph/speedup/rehearsal.hpp"

#include <algorithm>
#include <map>
#include <mutex>

#include <fmt/format.h>

#include "graph/proof/library_guards.hpp"
#include "graph/support/paths.hpp"

namespace includelens {
namespace {

/// Returns the branches of each reading of each file.
std::multimap<FileId, std::span<const std::uint32_t>> branchesByFile(const Scan& scan, UnitIndex unit) {
  const UnitGraph graph = scan.graphOf(unit);
  std::multimap<FileId, std::span<const std::uint32_t>> branches;
  for (const std::span<const std::uint32_t> taken : scan.branchesByEntry(unit))
    branches.emplace(graph.entries[branches.size()].file, taken);
  return branches;
}

class Rehearsal {
public:
  Rehearsal(const JoinGuard& guard, std::span<const Batch> batches, const TaskControl& control)
      : guard_(guard), alone_(guard.scan()) {
    auto database = std::make_shared<Database>(alone_.database().narrowedTo({}));
    InputChanges changes;
    for (const Batch& batch : batches) {
      CompileEntry& entry = database->entries.emplace_back(alone_.database().entries[batch.units[0]]);
      entry.id = fmt::format("includelens-batch-{}{}", database->entries.size(), extensionOf(entry.file));
      entry.file = joinPath(guard.ownership().root, entry.id);
      changes.replaced[entry.file] = std::make_shared<const std::string>(sourceTextOf(alone_, batch));
    }
    changes.database = std::move(database);
    joined_ = alone_.updated(changes, control);
  }

  std::optional<LeftOut> firstChangeIn(const Batch& batch, UnitIndex joined) {
    const auto after = branchesByFile(*joined_, joined);
    for (const UnitIndex unit : batch.units) {
      const auto before = branchesByFile(alone_, unit);
      for (const FileId file : guard_.readingOf(unit).files) {
        // Working out the branches takes a pass over the unit, and most files are plainly read alike.
        const bool isReadOnce = before.count(file) == 1 && after.count(file) == 1;
        if (isReadOnce && std::ranges::equal(before.find(file)->second, after.find(file)->second)) continue;
        if (!takesSameBranches(file, unit, joined))
          return LeftOut{unit, fmt::format("{} would take another #if branch", guard_.shown(file))};
      }
    }
    if (!joined_->isExact(joined))
      return LeftOut{batch.units.back(), "it would no longer preprocess cleanly"};
    return {};
  }

private:
  bool takesSameBranches(FileId file, UnitIndex unit, UnitIndex joined) {
    const std::vector<std::uint32_t> before = alone_.takenBranches(file, unit);
    const std::vector<std::uint32_t> after = joined_->takenBranches(file, joined);
    // Each source reads an unguarded file for itself.
    if (before == after || (!alone_.isGuarded(file) && std::ranges::includes(after, before))) return true;
    if (guard_[file].isOwn) return false;
    const LibraryGuards::Macros macros{
        .isOfProject = [this](std::string_view name) { return guard_.isOwnMacro(name); },
        .isOfLibrary = [&](std::string_view name) { return guard_.isMacroOfSameLibrary(name, file); }};
    const std::scoped_lock lock(mutex_);
    if (!guards_.contains(file)) guards_.try_emplace(file, alone_.textOf(file), macros);
    return guards_.at(file).explain(before, after);
  }

  const JoinGuard& guard_;
  const Scan& alone_;
  std::shared_ptr<const Scan> joined_;
  std::mutex mutex_;
  std::map<FileId, LibraryGuards> guards_;
};

}  // namespace

std::vector<std::optional<LeftOut>> rehearse(const JoinGuard& guard, std::span<const Batch> batches,
                                             const TaskControl& control) {
  std::vector<std::optional<LeftOut>> changes(batches.size());
  if (batches.empty()) return changes;
  Rehearsal rehearsal(guard, batches, {control.jobs, control.stop});
  parallelFor(control, "Comparing branches", batches.size(), [&](std::size_t item, unsigned) {
    changes[item] = rehearsal.firstChangeIn(batches[item], static_cast<UnitIndex>(item));
  });
  return changes;
}

}  // namespace includelens

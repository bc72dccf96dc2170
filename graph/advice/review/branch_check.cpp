#include "graph/advice/review/branch_check.hpp"

#include <algorithm>
#include <atomic>

#include <fmt/format.h>

#include "graph/model/unit_walk.hpp"
#include "graph/patch/patch.hpp"
#include "graph/support/paths.hpp"

namespace includelens::advice {

namespace {

struct BranchesTaken {
  FileId file{};
  std::span<const std::uint32_t> branches;

  bool operator==(const BranchesTaken& other) const { return std::ranges::equal(branches, other.branches); }
};

std::vector<BranchesTaken> readingsByFile(const Scan& scan, UnitIndex unit) {
  const UnitGraph graph = scan.graphOf(unit);
  std::vector<BranchesTaken> readings;
  for (const std::span<const std::uint32_t> branches : scan.branchesByEntry(unit))
    readings.push_back({graph.entries[readings.size()].file, branches});
  std::ranges::stable_sort(readings, {}, &BranchesTaken::file);
  return readings;
}

}  // namespace

BranchCheck::BranchCheck(Review& review, const TaskControl& control)
    : review_(review),
      original_(review.project().scan()),
      control_{control.jobs, control.stop},
      soundWith_(original_.unitCount()) {}

const LibraryGuards& BranchCheck::guardsOf(FileId file) {
  const IndexedGraph& graph = review_.project();
  const auto isOfProject = [&](std::string_view name) {
    return std::ranges::any_of(graph.declarationsNamed(keyOf(name)), [&](const Declaration& one) {
      return one.kind == Declaration::Kind::macro && graph[one.file].own && !graph[one.file].unbuilt;
    });
  };
  const auto isDefinedBy = [&](std::string_view name, const std::string& include) {
    return std::ranges::any_of(graph.declarationsNamed(keyOf(name)), [&](const Declaration& one) {
      return include.find(baseNameOf(graph.pathOf(one.file))) != include.npos;
    });
  };
  const std::scoped_lock lock(guardsMutex_);
  if (!guards_.contains(file))
    guards_.try_emplace(file, graph.textOf(file), LibraryGuards::Macros{isOfProject, isDefinedBy});
  return guards_.at(file);
}

std::string BranchCheck::differenceIn(UnitIndex unit, const Scan& edited, UnitIndex editedUnit) {
  const Project& project = review_.project();
  const std::string source = project.shownPath(original_.sourceOf(unit));
  if (edited.problemsOf(editedUnit).size() > original_.problemsOf(unit).size()) {
    return fmt::format("{} no longer preprocesses cleanly: {}", source,
                       edited.problemsOf(editedUnit).back().message);
  }
  if (edited.skipsToPrecompiledHeader(editedUnit) && !original_.skipsToPrecompiledHeader(unit))
    return fmt::format("the edit stands before the precompiled header of {}, where /Yu skips it", source);
  const auto readingsBefore = readingsByFile(original_, unit);
  const auto readingsAfter = readingsByFile(edited, editedUnit);
  for (const FileId file : edited.filesOf(editedUnit)) {
    // Working out the branches takes a pass over the unit, and most files are plainly read alike.
    const auto earlier = std::ranges::equal_range(readingsBefore, file, {}, &BranchesTaken::file);
    if (earlier.empty() ||
        std::ranges::equal(earlier, std::ranges::equal_range(readingsAfter, file, {}, &BranchesTaken::file)))
      continue;
    const std::vector<std::uint32_t> before = original_.takenBranches(file, unit);
    const std::vector<std::uint32_t> after = edited.takenBranches(file, editedUnit);
    if (before == after) continue;
    // Each include of an unguarded file reads it again, so removing one may remove branches too.
    const bool onlyReadLess =
        !original_.isGuarded(file) && std::ranges::includes(before, after) &&
        entriesOf(edited.graphOf(editedUnit), file).size() < entriesOf(original_.graphOf(unit), file).size();
    if (onlyReadLess || (!project[file].own && guardsOf(file).explain(before, after))) continue;
    return fmt::format("the edit changes which #if branch {} takes in {}", project.shownPath(file), source);
  }
  return {};
}

void BranchCheck::enforce() {
  while (true) {
    std::vector<std::string> differences(original_.unitCount());
    std::atomic<std::size_t> first = differences.size();
    parallelFor(control_, {}, differences.size(), [&](std::size_t item, unsigned) {
      const auto unit = static_cast<UnitIndex>(item);
      if (unit > first) return;
      Review::Inputs inputs = review_.inputsOf(unit);
      if (inputs.empty() || inputs == soundWith_[unit]) return;
      differences[unit] = differenceIn(unit, review_.editedScan(), unit);
      if (differences[unit].empty()) {
        soundWith_[unit] = std::move(inputs);
      } else {
        first = unit;
      }
    });
    const auto found =
        std::ranges::find_if(differences, [](const std::string& text) { return !text.empty(); });
    if (found == differences.end()) return;
    const auto unit = static_cast<UnitIndex>(found - differences.begin());
    const auto keepsBranches = [&](std::span<const LineEdit> edits) {
      const InputChanges changes{.replaced = textsAfter(review_.project(), edits)};
      return differenceIn(unit, *original_.preview({&unit, 1}, changes, control_), UnitIndex{0}).empty();
    };
    review_.blame(original_.sourceOf(unit), review_.inputsOf(unit), keepsBranches, *found);
  }
}

}  // namespace includelens::advice

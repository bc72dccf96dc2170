#include <algorithm>

#include "graph/scan/scan_state.hpp"

namespace includelens::scan {
namespace {

struct UseChange {
  std::vector<UnitIndex> left;
  std::vector<UnitIndex> joined;
  std::vector<std::pair<const Visit*, std::int64_t>> visits;
  std::int64_t unitsOfSource = 0;

  /// Most files of a unit that is scanned again are read just as before.
  bool isNone() const { return visits.empty() && unitsOfSource == 0 && left == joined; }
};

struct VisitHash {
  std::size_t operator()(const Visit* visit) const {
    return (reinterpret_cast<std::uintptr_t>(visit) * 0x9E3779B97F4A7C15U) >> 32;
  }
};

std::shared_ptr<const FileUse> changedUse(const FileUse& old, UseChange& change) {
  auto use = std::make_shared<FileUse>();
  use->unitsOfSource = old.unitsOfSource + change.unitsOfSource;
  if (change.left == change.joined) {
    use->readers = old.readers;
  } else {
    std::vector<UnitIndex> stayed(old.readers.size() - change.left.size());
    std::ranges::set_difference(old.readers, change.left, stayed.begin());
    use->readers.resize(stayed.size() + change.joined.size());
    std::ranges::merge(stayed, change.joined, use->readers.begin());
  }

  change.visits.insert(change.visits.end(), old.visits.begin(), old.visits.end());
  std::ranges::sort(change.visits);
  for (const auto& [visit, entries] : change.visits) {
    if (use->visits.empty() || use->visits.back().first != visit) use->visits.emplace_back(visit, 0);
    use->visits.back().second += entries;
  }
  std::erase_if(use->visits, [](const auto& counted) { return counted.second == 0; });
  return use->readers.empty() ? nullptr : use;
}

}  // namespace

void updateFileUses(FileUses& uses, const UnitRecords& before, const UnitRecords& after) {
  std::vector<UseChange> changes(uses.size());
  tsl::robin_map<const Visit*, std::int64_t, VisitHash> entryChanges;
  const auto count = [&](const UnitRecords& units, UnitIndex unit, std::vector<UnitIndex> UseChange::* list,
                         int step) {
    if (unit >= units.size()) return;
    for (const Visit* visit : units[unit]->entries) entryChanges[visit] += step;
    for (const FileId file : units[unit]->files) {
      if (file >= changes.size()) changes.resize(file + 1);
      (changes[file].*list).push_back(unit);
      if (file == units[unit]->source) changes[file].unitsOfSource += step;
    }
  };
  for (UnitIndex unit{}; unit < std::max(before.size(), after.size()); ++unit) {
    if (unit < before.size() && unit < after.size() && before[unit] == after[unit]) continue;
    count(before, unit, &UseChange::left, -1);
    count(after, unit, &UseChange::joined, +1);
  }
  for (const auto& [visit, step] : entryChanges) {
    if (step != 0) changes[visit->file].visits.emplace_back(visit, step);
  }

  uses.resize(changes.size());
  const FileUse unused;
  for (FileId file{}; file < changes.size(); ++file) {
    if (changes[file].isNone()) continue;
    uses[file] = changedUse(uses[file] ? *uses[file] : unused, changes[file]);
    changes[file] = {};
  }
}

}  // namespace includelens::scan

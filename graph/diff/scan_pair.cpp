#include "graph/diff/scan_pair.hpp"

#include <algorithm>
#include <map>

#include "graph/model/time_rates.hpp"

namespace includelens {
namespace {

/// A unit's id ends in its target, which tells apart the units of one source.
std::string_view targetOf(const Scan& scan, UnitIndex unit) {
  const std::string_view id = scan.database().entries[unit].id;
  return id.substr(id.rfind('#') + 1);
}

}  // namespace

bool readsTheSame(const UnitGraph& before, const UnitGraph& after) {
  const auto fileAndSize = [](const UnitGraph::Entry& entry) {
    return std::pair(entry.file, entry.codeBytes);
  };
  return std::ranges::equal(before.entries, after.entries, {}, fileAndSize, fileAndSize);
}

ScanPair::ScanPair(const Scan& before, const Scan& after, const PathRewriter& presentPathOf)
    : before_(before), after_(after) {
  for (const FileId file : before.files()) {
    const FileId present = after.idOf(presentPathOf(before.pathOf(file)));
    presentIds_.emplace(file, present);
    earlierIds_.emplace(present, file);
  }
  std::map<FileId, std::vector<UnitIndex>> unpaired;
  for (const UnitIndex unit : before.units()) {
    if (const auto source = presentIds_.find(before.sourceOf(unit)); source != presentIds_.end())
      unpaired[source->second].push_back(unit);
  }
  for (const UnitIndex unit : after.units()) units_.push_back({std::nullopt, unit});
  for (const bool anyTarget : {false, true}) {
    for (const UnitIndex unit : after.units()) {
      std::vector<UnitIndex>& candidates = unpaired[after.sourceOf(unit)];
      const auto match = std::ranges::find_if(candidates, [&](UnitIndex earlier) {
        return anyTarget || targetOf(before, earlier) == targetOf(after, unit);
      });
      if (units_[unit].before || match == candidates.end()) continue;
      units_[unit].before = *match;
      candidates.erase(match);
    }
  }
  for (const auto& [source, deleted] : unpaired) {
    for (const UnitIndex unit : deleted) units_.push_back({unit, std::nullopt});
  }
}

UnitGraph ScanPair::earlierGraphOf(UnitIndex unit) const {
  UnitGraph graph = before_.graphOf(unit);
  for (UnitGraph::Entry& entry : graph.entries) {
    entry.file = presentIds_.at(entry.file);
    if (const TimeRates* rates = after_.timeRates())
      entry.microseconds =
          rates->microsecondsOf(entry.file, entry.codeBytes, entry.file == graph.entries[0].file);
  }
  return graph;
}

std::optional<FileId> ScanPair::earlierIdOf(FileId file) const {
  const auto found = earlierIds_.find(file);
  return found == earlierIds_.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace includelens

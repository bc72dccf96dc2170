#include "graph/cost/build_costs.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include <tsl/robin_map.h>

#include "graph/cost/unit_savings.hpp"
#include "graph/model/unit_walk.hpp"
#include "graph/scan/module_graph.hpp"

namespace includelens {
namespace {

struct FileLineHash {
  std::size_t operator()(FileLine at) const {
    return ((std::uint64_t{at.file} << 32 | at.line) * 0x9E3779B97F4A7C15U) >> 32;
  }
};

template <class Map>
Saving savingIn(const Map& savings, const typename Map::key_type& key) {
  const auto found = savings.find(key);
  return found == savings.end() ? Saving{} : found->second;
}

struct Tally {
  Size total;
  tsl::robin_map<FileLine, Saving, FileLineHash> lines;
  tsl::robin_map<FileId, Saving> headers;

  Saving ofLine(FileLine line) const { return savingIn(lines, line); }
  void add(const Tally& other, int sign) {
    const auto addAll = [sign](auto& sums, const auto& terms) {
      // Without room, keys that come in the order of another table would pile up in a few buckets.
      if (terms.size() > sums.size()) sums.reserve(terms.size() + sums.size());
      for (const auto& [key, saving] : terms) {
        Saving& sum = sums[key];
        sum += sign > 0 ? saving : -saving;
        if (sum == Saving{}) sums.erase(key);
      }
    };
    total += sign > 0 ? other.total : -other.total;
    addAll(lines, other.lines);
    addAll(headers, other.headers);
  }
};

/// If given, `unitCosts` receives the cost of each of `units`, by its index.
Tally tallyOf(const Scan& scan, std::span<const UnitIndex> units, const UnitSavings::FileFilter& isMeasured,
              const TaskControl& control, std::span<Cost> unitCosts = {}) {
  std::vector<std::pair<UnitSavings, Tally>> workers(control.workersFor(units.size()));
  parallelFor(control, "Measuring", units.size(), [&](std::size_t item, unsigned worker) {
    UnitSavings& savings = workers[worker].first;
    Tally& tally = workers[worker].second;
    const UnitGraph graph = scan.graphOf(units[item]);
    savings.measure(graph, isMeasured);
    tally.total += savings.size();
    if (!unitCosts.empty()) unitCosts[units[item]] = savings.size();
    savings.forEachLine([&](FileLine line, const Saving& saving) { tally.lines[line] += saving; });
    savings.forEachHeader([&](FileId file, const Saving& saving) { tally.headers[file] += saving; });
  });
  Tally sum = std::move(workers.front().second);
  for (std::size_t worker = 1; worker < workers.size(); ++worker) sum.add(workers[worker].second, +1);
  return sum;
}

/// Returns one saving per line. A computed include can have several targets, and gets the first by path.
template <class Sums>
std::vector<LineSaving> linesAmong(std::span<const ScannedEdge> edges, const Scan& scan, const Sums& sums) {
  std::vector<LineSaving> lines;
  for (const ScannedEdge& edge : edges) {
    const FileLine at{edge.from, edge.line};
    if (edge.line == 0) continue;
    if (lines.empty() || lines.back().at != at) {
      lines.push_back({at, edge.to, sums.ofLine(at)});
    } else if (scan.pathOf(edge.to) < scan.pathOf(lines.back().target)) {
      lines.back().target = edge.to;
    }
  }
  return lines;
}

/// Sorts by savings, and equal ones by path so that the order does not depend on ids.
template <class Item, class PlaceOf>
void sortMostExpensiveFirst(std::vector<Item>& items, const Scan& scan, PlaceOf placeOf) {
  std::vector<std::uint32_t> rankByPath(scan.files().empty() ? 0 : std::ranges::max(scan.files()) + 1);
  for (std::uint32_t rank = 0; rank < scan.files().size(); ++rank) rankByPath[scan.files()[rank]] = rank;
  std::ranges::sort(items, {}, [&](const Item& item) {
    const FileLine at = placeOf(item);
    return std::tuple(-item.saves.codeBytes, -item.saves.diskBytes, rankByPath[at.file], at.line);
  });
}

}  // namespace

/// An edit changes a few of many thousand sums, so it shares the others with the costs before it.
struct BuildCosts::Totals {
  std::shared_ptr<const Tally> shared = std::make_shared<Tally>();
  Tally changes;
  std::vector<bool> inProject;  ///< It is indexed by FileId.
  std::vector<Cost> unitCosts;

  Saving ofLine(FileLine line) const {
    return savingIn(shared->lines, line) += savingIn(changes.lines, line);
  }
  Saving ofHeader(FileId file) const {
    return savingIn(shared->headers, file) += savingIn(changes.headers, file);
  }
  void shareChanges() {
    constexpr std::size_t maxChangedLines = 2000;
    if (changes.lines.size() <= maxChangedLines) return;
    changes.add(*shared, +1);
    shared = std::make_shared<Tally>(std::exchange(changes, {}));
  }
};

BuildCosts::BuildCosts(std::shared_ptr<const Scan> scan, Ownership ownership, const BuildCosts* earlier,
                       const TaskControl& control)
    : scan_(std::move(scan)), ownership_(std::move(ownership)), totals_(std::make_unique<Totals>()) {
  const bool ownsAlike = earlier != nullptr && earlier->ownership_ == ownership_;
  for (const FileId file : scan_->files()) {
    if (file >= totals_->inProject.size()) totals_->inProject.resize(file + 1);
    totals_->inProject[file] =
        (ownsAlike && earlier->isProjectFile(file)) || ownership_.isProjectFile(scan_->pathOf(file));
  }

  std::vector<std::optional<UnitIndex>> unchanged(scan_->unitCount());
  if (earlier != nullptr) unchanged = scan_->unchangedSince(earlier->scan());
  std::vector<bool> kept(earlier != nullptr ? earlier->scan().unitCount() : 0);
  for (const std::optional<UnitIndex> unit : unchanged) {
    if (unit) kept[*unit] = true;
  }
  std::vector<UnitIndex> removed;
  for (UnitIndex unit{}; unit < kept.size(); ++unit) {
    if (!kept[unit]) removed.push_back(unit);
  }
  // Taking a unit out costs as much as putting it in.
  const bool adjusts = ownsAlike && removed.size() < kept.size() / 2;
  std::vector<UnitIndex> added = scan_->units();
  if (adjusts) std::erase_if(added, [&](UnitIndex unit) { return unchanged[unit].has_value(); });

  Tally& tally = totals_->changes;
  totals_->unitCosts.resize(scan_->unitCount());
  if (adjusts) {
    totals_->shared = earlier->totals_->shared;
    tally = earlier->totals_->changes;
    for (UnitIndex unit{}; unit < unchanged.size(); ++unit) {
      if (const std::optional<UnitIndex> same = unchanged[unit])
        totals_->unitCosts[unit] = earlier->totals_->unitCosts[*same];
    }
    const auto wasInProject = [earlier](FileId file) { return earlier->isProjectFile(file); };
    tally.add(tallyOf(earlier->scan(), removed, wasInProject, control), -1);
  }
  tally.add(
      tallyOf(
          *scan_, added, [this](FileId file) { return isProjectFile(file); }, control, totals_->unitCosts),
      +1);
  totals_->shareChanges();
}

BuildCosts::~BuildCosts() = default;

Size BuildCosts::total() const { return Size(totals_->shared->total) += totals_->changes.total; }

Cost BuildCosts::ofRebuilding(FileId file) const {
  Cost sum;
  for (const UnitIndex unit : scan_->modules().dependentsOf(file)) sum += totals_->unitCosts[unit];
  return sum;
}

Saving BuildCosts::ofLine(FileLine line) const { return totals_->ofLine(line); }

bool BuildCosts::isProjectFile(FileId file) const {
  return file < totals_->inProject.size() && totals_->inProject[file];
}

std::vector<LineSaving> BuildCosts::measureLinesOf(FileId file, const TaskControl& control) const {
  const auto edges = std::ranges::equal_range(scan_->edges(), file, {}, &ScannedEdge::from);
  if (isProjectFile(file)) return linesAmong(edges, *scan_, *totals_);
  const auto isThatFile = [file](FileId other) { return other == file; };
  return linesAmong(edges, *scan_, tallyOf(*scan_, scan_->readersOf(file), isThatFile, control));
}

std::vector<LineSaving> BuildCosts::mostExpensiveLines() const {
  std::vector<LineSaving> lines = linesAmong(scan_->edges(), *scan_, *totals_);
  std::erase_if(lines, [this](const LineSaving& line) { return !isProjectFile(line.at.file); });
  sortMostExpensiveFirst(lines, *scan_, [](const LineSaving& line) { return line.at; });
  return lines;
}

std::vector<HeaderSaving> BuildCosts::mostExpensiveHeaders() const {
  std::vector<HeaderSaving> headers;
  std::vector<bool> listed(totals_->inProject.size());
  for (const ScannedEdge& edge : scan_->edges()) {
    if (edge.line == 0 || !isProjectFile(edge.from) || listed[edge.to]) continue;
    listed[edge.to] = true;
    headers.push_back({edge.to, std::ssize(scan_->readersOf(edge.to)), totals_->ofHeader(edge.to)});
  }
  sortMostExpensiveFirst(headers, *scan_, [](const HeaderSaving& header) { return FileLine{header.file}; });
  return headers;
}

Saving savingBetween(const Scan& before, const Scan& after, const TaskControl& control,
                     std::string_view configuration) {
  const std::vector<std::optional<UnitIndex>> unchanged = after.unchangedSince(before);
  std::vector<Saving> savings(after.unitCount());
  parallelFor(control, {}, savings.size(), [&](std::size_t item, unsigned) {
    const auto unit = static_cast<UnitIndex>(item);
    if (unchanged[unit]) return;
    if (!configuration.empty() && after.database().entries[unit].configuration != configuration) return;
    const bool losesFile = std::ranges::any_of(before.filesOf(unit), [&](FileId file) {
      return !std::ranges::binary_search(after.readersOf(file), unit);
    });
    savings[unit] = {sizeOf(before.graphOf(unit)) - sizeOf(after.graphOf(unit)), losesFile ? 1 : 0};
  });
  Saving sum;
  for (const Saving& saving : savings) sum += saving;
  return sum;
}

}  // namespace includelens

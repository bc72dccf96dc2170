// Creates scans, from scratch or from an earlier scan.
#include "graph/scan/scan.hpp"

#include <algorithm>
#include <set>

#include "graph/scan/preprocessor.hpp"
#include "graph/scan/scan_state.hpp"

namespace includelens {
namespace {

/// Fills the units that are null.
void scanMissingUnits(Scan::State& state, const TaskControl& control) {
  std::vector<UnitIndex> missing;
  for (UnitIndex unit{}; unit < state.units.size(); ++unit) {
    if (!state.units[unit]) missing.push_back(unit);
  }
  state.rescannedUnits = missing.size();
  if (missing.empty()) return;

  scan::DiskView disk(*state.tables, state.replaced, state.disk, state.shortcuts);
  scan::VisitPool pool;
  std::vector<std::unique_ptr<scan::Preprocessor>> workers(control.workersFor(missing.size()));
  const auto scanUnit = [&](std::size_t item, unsigned worker) {
    if (!workers[worker]) workers[worker] = std::make_unique<scan::Preprocessor>(disk, pool);
    const CompileEntry& entry = state.database->entries[missing[item]];
    state.units[missing[item]] = workers[worker]->scan(entry, state.setups->setupFor(entry));
  };
  // Neighbours in a database tend to share their flags and headers, and so a worker's caches.
  constexpr std::size_t runsPerWorker = 32;
  parallelFor(control, "Scanning", missing.size(), scanUnit,
              missing.size() / (runsPerWorker * workers.size()) + 1);
}

/// For each entry of `database`, the unit of `earlier` that has the same one.
std::vector<std::optional<UnitIndex>> matchEntries(const Database& earlier, const Database& database) {
  std::vector<std::optional<UnitIndex>> matches(database.entries.size());
  if (&earlier == &database) {
    for (UnitIndex unit{}; unit < matches.size(); ++unit) matches[unit] = unit;
    return matches;
  }
  tsl::robin_map<std::string_view, UnitIndex> byId;
  for (UnitIndex unit{}; unit < earlier.entries.size(); ++unit) byId.emplace(earlier.entries[unit].id, unit);
  for (UnitIndex unit{}; unit < matches.size(); ++unit) {
    const auto match = byId.find(database.entries[unit].id);
    if (match != byId.end() && earlier.entries[match->second] == database.entries[unit]) {
      matches[unit] = match->second;
    }
  }
  return matches;
}

/// The result has no units yet.
std::unique_ptr<Scan::State> withInputsOf(const Scan::State& before) {
  auto state = std::make_unique<Scan::State>();
  state->tables = before.tables;
  state->database = before.database;
  state->setups = before.setups;
  state->rates = before.rates;
  state->shortcuts = before.shortcuts;
  state->replaced = before.replaced;
  const std::scoped_lock lock(before.listingsMutex);
  state->disk = before.disk;
  return state;
}

bool timesAlike(const TimeRates* one, const TimeRates* other, FileId file) {
  if (one == other || one == nullptr || other == nullptr) return one == other;
  return one->rateOf(file, false) == other->rateOf(file, false) &&
         one->rateOf(file, true) == other->rateOf(file, true);
}

std::shared_ptr<const Scan> published(std::unique_ptr<Scan::State> state) {
  std::weak_ptr<const Scan>& self = state->self;
  auto scan = std::make_shared<const Scan>(std::move(state));
  self = scan;
  return scan;
}

}  // namespace

Scan::Scan(std::unique_ptr<const State> state) : state_(std::move(state)) {}
Scan::~Scan() = default;

std::shared_ptr<const Scan> Scan::run(const FileSystem& disk, std::shared_ptr<const Database> database,
                                      std::shared_ptr<const SetupProvider> setups, ReplacedTexts replaced,
                                      const TaskControl& control, Shortcuts shortcuts) {
  auto state = std::make_unique<State>();
  state->tables = std::make_shared<scan::Tables>(disk);
  state->database = std::move(database);
  state->setups = std::move(setups);
  state->shortcuts = shortcuts;
  state->replaced = std::move(replaced);
  state->units.resize(state->database->entries.size());
  scanMissingUnits(*state, control);
  scan::updateFileUses(state->uses, {}, state->units);
  return published(std::move(state));
}

std::shared_ptr<const Scan> Scan::updated(const InputChanges& changes, const TaskControl& control) const {
  const State& before = *state_;
  std::unique_ptr<State> state = withInputsOf(before);
  if (changes.database) state->database = changes.database;

  const std::vector<bool> stale = scan::applyChanges(before, changes, *state);
  if (!changes.database && std::ranges::count(stale, true) == 0 && state->replaced == before.replaced &&
      state->disk.sources == before.disk.sources) {
    // A build writes thousands of files that nothing includes. They must not count as changes.
    if (!changes.changedOnDisk.empty()) {
      const std::scoped_lock lock(before.listingsMutex);
      before.disk.listings = state->disk.listings;
    }
    return state_->self.lock();
  }
  for (const std::optional<UnitIndex> match : matchEntries(*before.database, *state->database)) {
    state->units.push_back(match && !stale[*match] ? before.units[*match] : nullptr);
  }
  scanMissingUnits(*state, control);

  const bool fewChanged = !changes.database && state->rescannedUnits < state->units.size() / 2;
  if (fewChanged) state->uses = before.uses;
  scan::updateFileUses(state->uses, fewChanged ? before.units : scan::UnitRecords(), state->units);
  if (fewChanged) {
    state->sortFiles(&before);
    state->gatherEdges(&before);
  }
  return published(std::move(state));
}

std::shared_ptr<const Scan> Scan::timedBy(std::shared_ptr<const TimeRates> rates) const {
  if (rates == state_->rates) return state_->self.lock();
  std::unique_ptr<State> state = withInputsOf(*state_);
  state->rates = std::move(rates);
  state->units = state_->units;
  state->uses = state_->uses;
  state->rescannedUnits = state_->rescannedUnits;
  return published(std::move(state));
}

std::shared_ptr<const Scan> Scan::preview(std::span<const UnitIndex> units, const InputChanges& changes,
                                          const TaskControl& control) const {
  auto few = std::make_shared<Database>(database().narrowedTo(units));
  return updated({changes.replaced, changes.restored, changes.changedOnDisk, std::move(few)}, control);
}

std::vector<std::optional<UnitIndex>> Scan::unchangedSince(const Scan& earlier) const {
  const State& before = *earlier.state_;
  std::vector<std::optional<UnitIndex>> matches = matchEntries(*before.database, database());
  for (UnitIndex unit{}; unit < matches.size(); ++unit) {
    if (matches[unit] && before.units[*matches[unit]] != state_->units[unit]) matches[unit].reset();
  }
  for (FileId file{}; file < state_->uses.size(); ++file) {
    const lex::SourceFile* old = before.disk.find(file);
    const lex::SourceFile* now = state_->disk.find(file);
    const bool measuresAlike = old == now || (old != nullptr && now != nullptr && now->measuresLike(*old));
    if (measuresAlike && timesAlike(earlier.timeRates(), timeRates(), file)) continue;
    for (const UnitIndex unit : readersOf(file)) matches[unit].reset();
  }
  return matches;
}

std::vector<std::string> Scan::consultedFolders() const {
  const FileTable& paths = state_->tables->paths;
  std::set<std::string> folders;
  for (const auto& [folder, listing] : state_->listings()) {
    if (*listing) folders.insert(paths.pathOf(folder));
  }
  for (const auto& [written, place] : state_->disk.anchors) {
    const std::string& real = paths.pathOf(place.path);
    // A missing folder can appear, a linked file can be written, and a link can be pointed elsewhere.
    if (place.kind != FileKind::folder) folders.insert(state_->tables->disk.nearestFolderAbove(real));
    if (real == normalPath(written)) continue;
    for (std::string_view path = written; !isTopOfPath(path); path = folderOf(path)) {
      if (state_->tables->disk.ownKindOf(std::string(path)) != FileKind::link) continue;
      folders.insert(state_->tables->disk.nearestFolderAbove(path));
    }
  }
  return {folders.begin(), folders.end()};
}

std::vector<std::string> Scan::findChangesOnDisk(const FolderFilter& suspect) const {
  const FileTable& paths = state_->tables->paths;
  std::vector<std::string> changed;
  for (const auto& [folder, listing] : state_->listings()) {
    const std::string& path = paths.pathOf(folder);
    if (!suspect(path)) continue;
    for (const FolderItem& item : scan::differenceOf(*listing, state_->tables->disk.listFolder(path))) {
      changed.push_back(joinPath(path, item.name));
    }
  }
  for (FileId file{}; file < state_->disk.sources.size(); ++file) {
    const lex::SourceFile* source = state_->disk.find(file);
    if (source == nullptr || state_->replaced.contains(paths.pathOf(file))) continue;
    if (!suspect(folderOf(paths.pathOf(file)))) continue;
    const FileStatus status = state_->tables->disk.statusOf(paths.pathOf(file));
    if (status.kind != FileKind::other && status.stamp != source->stamp)
      changed.push_back(paths.pathOf(file));
  }
  for (const auto& unit : state_->units) {
    for (const scan::Resource& resource : unit->resources) {
      if (resource.empty != state_->tables->isEmptyFile(resource.file))
        changed.push_back(paths.pathOf(resource.file));
    }
  }
  scan::DiskKnowledge unused;
  const scan::DiskView disk(*state_->tables, state_->replaced, unused, state_->shortcuts);
  const auto liesInSuspect = [&](std::string_view path) {
    while (!isTopOfPath(path) && !suspect(path)) path = folderOf(path);
    return suspect(path);
  };
  for (const auto& [written, place] : state_->disk.anchors) {
    if (!liesInSuspect(written) && !liesInSuspect(paths.pathOf(place.path))) continue;
    if (disk.resolve(written) != place) changed.push_back(written);
  }
  return changed;
}

}  // namespace includelens

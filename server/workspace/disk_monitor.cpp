#include "server/workspace/disk_monitor.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "graph/build/database/discovery.hpp"
#include "graph/support/sorted.hpp"
#include "graph/timing/stored_timings.hpp"
#include "graph/unbuilt/resolved_doxygen_graph.hpp"
#include "protocol/log.hpp"

namespace includelens {

/// Returns the sorted, existing folders outside the snapshot's tree in which a change can alter it.
std::vector<std::string> DiskMonitor::foldersToWatch(const Snapshot& snapshot) const {
  std::vector<std::string> folders = snapshot.maps().loaded()->watchedFolders;
  if (snapshot.scan()) append(folders, snapshot.scan()->consultedFolders());
  if (snapshot.indexesWorkspace()) append(folders, discoveryFolders(snapshot.disk(), snapshot.root()));
  for (const std::string& input : snapshot.databaseInputs())
    folders.push_back(snapshot.disk().nearestFolderAbove(input));
  std::ranges::copy_if(newFolders_, std::back_inserter(folders),
                       [&](const std::string& folder) { return snapshot.disk().isFolder(folder); });
  std::erase_if(folders,
                [&](const std::string& folder) { return holds(snapshot.sourceTree().folders(), folder); });
  return sortedUnique(std::move(folders));
}

/// Lists the outlying inputs again, and returns whether the folders that hold them have changed.
bool DiskMonitor::followOutlyingInputs() {
  std::set<const SourceTree*> trees;
  std::set<const SetupProvider*> providers;
  for (const auto& [snapshot, folders] : snapshots_) {
    trees.insert(&snapshot->sourceTree());
    if (snapshot->scan()) providers.insert(&snapshot->scan()->setups());
  }
  std::vector<std::string> folders;
  outlyingInputs_.clear();
  const auto add = [&](const FileSystem& disk, const std::string& input) {
    // Such a file is often a link, as into a repository of settings, and either end can change.
    for (std::string path :
         {joinPath(disk.realPath(std::string(folderOf(input))), baseNameOf(input)), disk.realPath(input)}) {
      folders.push_back(disk.nearestFolderAbove(path));
      if (disk.isFolder(path)) folders.push_back(disk.realPath(path));
      outlyingInputs_.push_back(std::move(path));
    }
  };
  for (const auto& [snapshot, watched] : snapshots_) {
    if (const std::string& file = snapshot->timings().path(); !file.empty()) add(snapshot->disk(), file);
  }
  for (const SourceTree* tree : trees) {
    for (const std::string& file : tree->ruleFiles()) add(tree->disk(), file);
  }
  for (const SetupProvider* provider : providers) {
    for (const std::string& input : provider->inputs()) add(realFileSystem(), input);
  }
  sortUnique(folders);
  return std::exchange(outlyingFolders_, folders) != folders;
}

bool DiskMonitor::isOfInterest(const std::string& path) const {
  const std::string folder(folderOf(path));
  return !holds(outlyingFolders_, folder) || holds(folders_, folder) || holds(folders_, path) ||
         std::ranges::any_of(outlyingInputs_, [&](const std::string& input) {
           return input == folder || isWithin(path, input);
         });
}

void DiskMonitor::noteNewFolders(const std::set<std::string>& changed) {
  constexpr std::size_t maxNewFolders = 64;
  for (const std::string& path : changed) {
    if (!realFileSystem().isFolder(path) || std::ranges::count(newFolders_, path) != 0) continue;
    if (newFolders_.size() == maxNewFolders) newFolders_.erase(newFolders_.begin());
    newFolders_.push_back(path);
    mustRewatch_ = true;
  }
}

void DiskMonitor::follow(const std::set<std::shared_ptr<const Snapshot>>& snapshots,
                         const std::set<std::string>& changed) {
  if (std::ranges::any_of(snapshots, &Snapshot::discoversMaps)) noteNewFolders(changed);
  // Which folders exist can change under a snapshot that stays the same.
  const bool rewatches = std::exchange(mustRewatch_, false);
  const auto earlier = std::exchange(snapshots_, {});
  for (const auto& snapshot : snapshots) {
    const auto known = rewatches ? earlier.end() : earlier.find(snapshot);
    snapshots_[snapshot] = known != earlier.end() ? known->second : foldersToWatch(*snapshot);
  }
  // A keystroke makes a new snapshot of the same folders, and a tree can have thousands.
  const auto foldersOf = [](const auto& watched) {
    std::pair<std::set<const SourceTree*>, std::set<std::string_view>> folders;
    for (const auto& [snapshot, others] : watched) {
      folders.first.insert(&snapshot->sourceTree());
      folders.second.insert(others.begin(), others.end());
    }
    return folders;
  };
  const auto [trees, others] = foldersOf(snapshots_);
  if (!rewatches && changed.empty() && foldersOf(earlier) == std::pair(trees, others)) return;

  std::vector<std::string_view> all(others.begin(), others.end());
  for (const SourceTree* tree : trees) {
    const std::vector<std::string_view> ofTree(tree->folders().begin(), tree->folders().end());
    std::ranges::set_union(std::exchange(all, {}), ofTree, std::back_inserter(all));
  }
  // Only a change on disk can move the outlying inputs, so a keystroke does not pay for this.
  const bool outliersMoved = (rewatches || folders_.empty() || !changed.empty()) && followOutlyingInputs();
  if (!rewatches && !outliersMoved && std::ranges::equal(all, folders_)) return;
  folders_ = std::vector<std::string>(all.begin(), all.end());
  std::set<std::string> wanted(folders_.begin(), folders_.end());
  wanted.insert(outlyingFolders_.begin(), outlyingFolders_.end());
  for (std::string& folder : watcher_.watch(wanted)) newlyWatched_.insert(std::move(folder));
}

void DiskMonitor::wait() {
  if (!newlyWatched_.empty()) return;
  watcher_.wait(watcher_.unwatched() == 0 ? std::nullopt : std::optional(pollInterval_));
}

std::set<std::string> DiskMonitor::changes(bool certain) {
  platform::Watcher::Changes drained = watcher_.drain();
  std::set<std::string> paths = std::move(drained.paths);
  std::erase_if(paths, [&](const std::string& path) { return !isOfInterest(path); });
  const bool overflowed = drained.overflowed;
  if (overflowed)
    protocol::log(protocol::LogLevel::warning, "file events were lost; comparing with the disk");
  const auto now = std::chrono::steady_clock::now();
  const bool polls =
      watcher_.unwatched() != 0 ? certain || now >= nextPoll_ : certain && watcher_.reportsLate();
  if (polls) nextPoll_ = now + pollInterval_;
  if (const auto newlyWatched = std::exchange(newlyWatched_, {});
      overflowed || polls || !newlyWatched.empty()) {
    // The folder of an outlying input may have appeared unseen.
    mustRewatch_ = mustRewatch_ || !newlyWatched.empty();
    const auto suspect = [&](std::string_view folder) {
      return overflowed || polls || newlyWatched.contains(folder);
    };
    for (const auto& [snapshot, folders] : snapshots_) {
      for (std::string& path : snapshot->findChangesOnDisk(suspect)) paths.insert(std::move(path));
    }
  }
  // A folder that was removed and made again has lost its watch, though no snapshot need differ.
  mustRewatch_ = mustRewatch_ || overflowed || !paths.empty();
  return paths;
}

std::string DiskMonitor::warning() const {
  if (watcher_.unwatched() == 0 || platform::Watcher::remedy().empty()) return {};
  return fmt::format(
      "The system has run out of file watches, so changes on disk are found by polling every {} s. {}",
      static_cast<double>(pollInterval_.count()) / 1000, platform::Watcher::remedy());
}

}  // namespace includelens

#include "server/workspace/disk_monitor.hpp"

#include <utility>

#include <fmt/core.h>

#include "protocol/log.hpp"

namespace includelens {

void DiskMonitor::follow(std::set<std::shared_ptr<const Snapshot>> snapshots) {
  if (snapshots == snapshots_ && !mustRewatch_) return;
  snapshots_ = std::move(snapshots);
  mustRewatch_ = false;
  std::set<std::string> folders;
  for (const auto& snapshot : snapshots_) {
    for (std::string& folder : snapshot->foldersToWatch()) folders.insert(std::move(folder));
  }
  if (watcher_.watch(folders)) mustCompare_ = true;
}

void DiskMonitor::wait() {
  if (mustCompare_) return;
  watcher_.wait(watcher_.unwatched() == 0 ? std::nullopt : std::optional(pollInterval_));
}

std::set<std::string> DiskMonitor::changes(bool certain) {
  auto [paths, overflowed] = watcher_.drain();
  if (overflowed)
    protocol::log(protocol::LogLevel::warning, "file events were lost; comparing with the disk");
  const auto now = std::chrono::steady_clock::now();
  const bool polls = watcher_.unwatched() != 0 && (certain || now >= nextPoll_);
  if (std::exchange(mustCompare_, false) || overflowed || polls) {
    nextPoll_ = now + pollInterval_;
    for (const auto& snapshot : snapshots_) {
      for (std::string& path : snapshot->findChangesOnDisk()) paths.insert(std::move(path));
    }
  }
  // A folder that was removed and made again has lost its watch, though no snapshot need differ.
  mustRewatch_ = mustRewatch_ || overflowed || !paths.empty();
  return std::move(paths);
}

std::string DiskMonitor::warning() const {
  if (watcher_.unwatched() == 0) return {};
  return fmt::format(
      "The system has run out of file watches, so changes on disk are found by polling every {} s. Raise "
      "fs.inotify.max_user_watches and fs.inotify.max_user_instances to see them at once.",
      static_cast<double>(pollInterval_.count()) / 1000);
}

}  // namespace includelens

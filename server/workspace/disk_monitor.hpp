// Finds what has changed on disk for some snapshots: from file events if it can, and otherwise by polling.
// One thread uses it; only `interrupt` may come from another.
#pragma once

#include <chrono>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "graph/project/snapshot.hpp"
#include "graph/support/platform/watcher.hpp"

namespace includelens {

class DiskMonitor {
public:
  DiskMonitor(std::size_t maxWatches, std::chrono::milliseconds pollInterval)
      : watcher_(maxWatches), pollInterval_(pollInterval) {}

  /// Replaces the snapshots whose inputs are watched. `changed` are the paths that they have just taken in.
  void follow(const std::set<std::shared_ptr<const Snapshot>>& snapshots,
              const std::set<std::string>& changed);
  /// Blocks until `changes` may have something to say, or `interrupt` is called.
  void wait();
  void interrupt() const { watcher_.interrupt(); }
  /// With `certain`, nothing that happened before the call is missing, even where watches have run out.
  std::set<std::string> changes(bool certain);
  /// There is no warning while every folder is watched.
  std::string warning() const;

private:
  std::vector<std::string> foldersToWatch(const Snapshot& snapshot) const;
  bool followOutlyingInputs();
  bool isOfInterest(const std::string& path) const;
  void noteNewFolders(const std::set<std::string>& changed);

  platform::Watcher watcher_;
  std::chrono::milliseconds pollInterval_;
  /// Each snapshot keeps its sorted folders, since most keystrokes replace one snapshot and change no folder.
  std::map<std::shared_ptr<const Snapshot>, std::vector<std::string>> snapshots_;
  std::vector<std::string> folders_;
  /// Git's settings, ignore files, and the compilers' files and folders. The folders that hold them, such as
  /// the home folder, are watched for them alone.
  std::vector<std::string> outlyingInputs_;
  std::vector<std::string> outlyingFolders_;
  /// Changes may have gone unseen between reading these and watching them.
  std::set<std::string, std::less<>> newlyWatched_;
  /// These folders were made after the load. Doxygen may yet fill one, even if .gitignore hides it.
  std::vector<std::string> newFolders_;
  bool mustRewatch_ = false;
  std::chrono::steady_clock::time_point nextPoll_;
};

}  // namespace includelens

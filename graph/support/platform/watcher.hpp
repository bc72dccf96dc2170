// Notices changes in folders. One thread uses it; only `interrupt` may come from another.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace includelens::platform {

class Watcher {
public:
  struct Changes {
    std::set<std::string> paths;  ///< Files and folders that were written, made, moved or removed.
    bool overflowed = false;      ///< The system dropped events, so anything may have changed.
  };

  /// The system's own limit applies as well.
  explicit Watcher(std::size_t maxWatches = SIZE_MAX);
  ~Watcher();
  Watcher(const Watcher&) = delete;
  Watcher& operator=(const Watcher&) = delete;

  /// Watches exactly these folders, without their subfolders. Returns the new ones, which may have changed
  /// unseen between being read and now.
  std::vector<std::string> watch(const std::set<std::string>& folders);
  /// How many of those folders could not be watched because the watch limit was reached.
  std::size_t unwatched() const { return unwatched_; }

  /// Blocks until a burst of changes has had a moment to end, `interrupt` is called, or `limit` has passed.
  void wait(std::optional<std::chrono::milliseconds> limit);
  /// Ends the current wait, or else the next.
  void interrupt() const;
  /// Returns the changes since the last call. Never blocks.
  Changes drain();

private:
  bool add(const std::string& folder);
  void remove(const std::string& folder);
  void removeTree(const std::string& folder);
  void record(int watch, std::uint32_t mask, const std::string& name, Changes& changes);

  std::size_t maxWatches_;
  int interruptions_;
  int events_;
  std::size_t unwatched_ = 0;
  std::map<std::string, int> watchOf_;
  /// A folder that is mounted twice, or has just been renamed, has two paths and one watch.
  std::map<int, std::set<std::string>> foldersOf_;
};

}  // namespace includelens::platform

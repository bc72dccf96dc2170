// Notices changes in folders. One thread uses it; only `interrupt` may come from another.
#pragma once

#include <chrono>
#include <cstddef>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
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
  /// How many of those folders are not watched, for want of watches. The caller has to poll them.
  std::size_t unwatched() const;
  /// A sentence on how the user can get more watches. It is empty if there is no way.
  static std::string_view remedy();
  /// Whether `drain` may still lack a change that was complete before the call.
  bool reportsLate() const;

  /// Blocks until a burst of changes has had a moment to end, `interrupt` is called, or `limit` has passed.
  void wait(std::optional<std::chrono::milliseconds> limit);
  /// Ends the current wait, or else the next.
  void interrupt() const;
  /// Returns the changes since the last call. Never blocks.
  Changes drain();

private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace includelens::platform

// One project, kept up to date with the disk and with each client's buffers.
//
// One thread owns all change. It works in rounds: take the changes on disk into the base snapshot, then bring
// each client's overlay up to date. A second thread makes previews, so that the file on screen does not wait
// for a round. Any thread may call any method, and none of them waits for indexing.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "graph/project/project_options.hpp"
#include "server/workspace/history_cache.hpp"
#include "server/workspace/view.hpp"

namespace includelens {

struct WatchLimits {
  std::size_t maxWatches = SIZE_MAX;
  /// The disk is polled this often if the system runs out of watches.
  std::chrono::milliseconds pollInterval = std::chrono::seconds(2);
};

class Workspace {
public:
  using ClientId = std::uint64_t;

  /// Starts loading.
  explicit Workspace(ProjectOptions options, WatchLimits limits = {});
  ~Workspace();

  /// `onChange` says that the client's view may differ. Like the callback of `whenIndexed`, it is called on
  /// one of the workspace's threads, possibly just after `leave`, and must be quick.
  ClientId join(std::function<void()> onChange);
  void leave(ClientId client);

  /// `path` is real. A null text closes the buffer.
  void setBuffer(ClientId client, const std::string& path, std::shared_ptr<const std::string> text);
  /// The chosen units are the ones that are previewed.
  void setChosenUnits(ClientId client, ChosenUnits chosenUnits);
  /// Takes the changes that an editor reports, since watches see nothing on a network disk.
  void noteChangesOnDisk(const std::vector<std::string>& paths);

  View viewOf(ClientId client) const;
  /// Calls back with a view that has every edit and every change on disk that preceded this call.
  void whenIndexed(ClientId client, std::function<void(const View&)> callback);
  HistoryCache& history();

private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace includelens

// POSIX has no way to watch a folder, so every one counts as unwatched, and the caller polls.
#include "graph/support/platform/watcher.hpp"

#include <condition_variable>
#include <mutex>

namespace includelens::platform {

struct Watcher::State {
  std::size_t folders = 0;
  std::mutex mutex;
  std::condition_variable woken;
  bool interrupted = false;
};

Watcher::Watcher(std::size_t /*maxWatches*/) : state_(std::make_unique<State>()) {}
Watcher::~Watcher() = default;

std::vector<std::string> Watcher::watch(const std::set<std::string>& folders) {
  state_->folders = folders.size();
  return {};
}

std::size_t Watcher::unwatched() const { return state_->folders; }
std::string_view Watcher::remedy() { return {}; }
bool Watcher::reportsLate() const { return false; }

void Watcher::wait(std::optional<std::chrono::milliseconds> limit) {
  std::unique_lock lock(state_->mutex);
  state_->woken.wait_for(lock, limit.value_or(std::chrono::hours(24)),
                         [this] { return state_->interrupted; });
  state_->interrupted = false;
}

void Watcher::interrupt() const {
  const std::scoped_lock lock(state_->mutex);
  state_->interrupted = true;
  state_->woken.notify_one();
}

Watcher::Changes Watcher::drain() { return {}; }

}  // namespace includelens::platform

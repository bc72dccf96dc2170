#include "graph/support/platform/watcher.hpp"

#include <array>
#include <cerrno>
#include <cstring>
#include <map>
#include <system_error>

#include <poll.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <unistd.h>

#include "graph/support/paths.hpp"

namespace includelens::platform {

struct Watcher::State {
  bool add(const std::string& folder);
  void remove(const std::string& folder);
  void removeTree(const std::string& folder);
  void record(int watch, std::uint32_t mask, const std::string& name, Changes& changes);

  std::size_t maxWatches = 0;
  int interruptions = -1;
  int events = -1;
  std::size_t unwatched = 0;
  std::map<std::string, int> watchOf;
  /// A folder that is mounted twice, or has just been renamed, has two paths and one watch.
  std::map<int, std::set<std::string>> foldersOf;
};

Watcher::Watcher(std::size_t maxWatches) : state_(std::make_unique<State>()) {
  state_->maxWatches = maxWatches;
  state_->interruptions = ::eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
  if (state_->interruptions < 0)
    throw std::system_error(errno, std::generic_category(), "cannot wait for changes");
  // If this fails, every folder counts as unwatched.
  state_->events = ::inotify_init1(IN_CLOEXEC | IN_NONBLOCK);
}

Watcher::~Watcher() {
  if (state_->events >= 0) ::close(state_->events);
  ::close(state_->interruptions);
}

std::vector<std::string> Watcher::watch(const std::set<std::string>& folders) {
  std::vector<std::string> unwanted;
  for (const auto& [folder, watch] : state_->watchOf) {
    if (!folders.contains(folder)) unwanted.push_back(folder);
  }
  for (const std::string& folder : unwanted) state_->remove(folder);

  state_->unwatched = 0;
  std::vector<std::string> added;
  for (const std::string& folder : folders) {
    if (!state_->watchOf.contains(folder) && state_->add(folder)) added.push_back(folder);
  }
  return added;
}

bool Watcher::State::add(const std::string& folder) {
  constexpr std::uint32_t wanted = IN_MODIFY | IN_CLOSE_WRITE | IN_ATTRIB | IN_CREATE | IN_DELETE | IN_MOVE |
                                   IN_DELETE_SELF | IN_MOVE_SELF | IN_ONLYDIR | IN_EXCL_UNLINK;
  const bool available = events >= 0 && watchOf.size() < maxWatches;
  const int watch = available ? ::inotify_add_watch(events, folder.c_str(), wanted) : -1;
  if (watch < 0) {
    // If the folder is gone or unreadable, the watch on its parent reports that.
    if (!available || errno == ENOSPC || errno == ENOMEM) ++unwatched;
    return false;
  }
  watchOf[folder] = watch;
  foldersOf[watch].insert(folder);
  return true;
}

void Watcher::State::remove(const std::string& folder) {
  const auto entry = watchOf.extract(folder);
  if (!entry) return;
  const int watch = entry.mapped();
  foldersOf[watch].erase(folder);
  if (!foldersOf[watch].empty()) return;
  foldersOf.erase(watch);
  ::inotify_rm_watch(events, watch);
}

/// A watch follows its folder when that moves, and would go on reporting under the old path.
void Watcher::State::removeTree(const std::string& folder) {
  std::vector<std::string> within;
  for (auto at = watchOf.lower_bound(folder); at != watchOf.end() && at->first.starts_with(folder); ++at) {
    if (isWithin(folder, at->first)) within.push_back(at->first);
  }
  for (const std::string& path : within) remove(path);
}

void Watcher::wait(std::optional<std::chrono::milliseconds> limit) {
  // A save by rename or a branch switch is many events, and the states between them are of no interest.
  constexpr int burstMilliseconds = 50;
  std::array<pollfd, 2> sources{{{state_->interruptions, POLLIN, 0}, {state_->events, POLLIN, 0}}};
  ::poll(sources.data(), sources.size(), limit ? static_cast<int>(limit->count()) : -1);
  if (sources[1].revents != 0) ::poll(sources.data(), 1, burstMilliseconds);
  eventfd_t count = 0;
  ::eventfd_read(state_->interruptions, &count);
}

void Watcher::interrupt() const { ::eventfd_write(state_->interruptions, 1); }

Watcher::Changes Watcher::drain() {
  Changes changes;
  std::array<char, 16384> buffer{};
  for (ssize_t size = 0;
       state_->events >= 0 && (size = ::read(state_->events, buffer.data(), buffer.size())) > 0;) {
    for (const char* at = buffer.data(); at < buffer.data() + size;) {
      inotify_event event{};
      std::memcpy(&event, at, sizeof event);
      at += sizeof event;
      state_->record(event.wd, event.mask, event.len == 0 ? "" : at, changes);
      at += event.len;
    }
  }
  // The lost events may have told of moved folders, so no watch can be trusted.
  if (changes.overflowed) watch({});
  return changes;
}

void Watcher::State::record(int watch, std::uint32_t mask, const std::string& name, Changes& changes) {
  constexpr std::uint32_t departures = IN_DELETE | IN_MOVE | IN_DELETE_SELF | IN_MOVE_SELF | IN_IGNORED;
  if ((mask & IN_Q_OVERFLOW) != 0) changes.overflowed = true;
  const auto found = foldersOf.find(watch);
  if (found == foldersOf.end()) return;
  for (const std::string& folder : std::set(found->second)) {
    const std::string path = name.empty() ? folder : joinPath(folder, name);
    changes.paths.insert(path);
    if ((mask & departures) != 0) removeTree(path);
  }
}

std::size_t Watcher::unwatched() const { return state_->unwatched; }

bool Watcher::reportsLate() const { return false; }

std::string_view Watcher::remedy() {
  return "Raise fs.inotify.max_user_watches and fs.inotify.max_user_instances to see them at once.";
}

}  // namespace includelens::platform

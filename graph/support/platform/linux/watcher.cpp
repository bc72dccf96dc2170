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
namespace {

class Inotify {
public:
  using Changes = Watcher::Changes;

  explicit Inotify(std::size_t maxWatches);
  ~Inotify();
  Inotify(const Inotify&) = delete;
  Inotify& operator=(const Inotify&) = delete;

  std::vector<std::string> watch(const std::set<std::string>& folders);
  std::size_t unwatched() const { return unwatched_; }
  void wait(std::optional<std::chrono::milliseconds> limit);
  void interrupt() const;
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

Inotify::Inotify(std::size_t maxWatches)
    : maxWatches_(maxWatches), interruptions_(::eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) {
  if (interruptions_ < 0) throw std::system_error(errno, std::generic_category(), "cannot wait for changes");
  events_ = ::inotify_init1(IN_CLOEXEC | IN_NONBLOCK);  // If this fails, every folder counts as unwatched.
}

Inotify::~Inotify() {
  if (events_ >= 0) ::close(events_);
  ::close(interruptions_);
}

std::vector<std::string> Inotify::watch(const std::set<std::string>& folders) {
  std::vector<std::string> unwanted;
  for (const auto& [folder, watch] : watchOf_) {
    if (!folders.contains(folder)) unwanted.push_back(folder);
  }
  for (const std::string& folder : unwanted) remove(folder);

  unwatched_ = 0;
  std::vector<std::string> added;
  for (const std::string& folder : folders) {
    if (!watchOf_.contains(folder) && add(folder)) added.push_back(folder);
  }
  return added;
}

bool Inotify::add(const std::string& folder) {
  constexpr std::uint32_t wanted = IN_MODIFY | IN_CLOSE_WRITE | IN_ATTRIB | IN_CREATE | IN_DELETE | IN_MOVE |
                                   IN_DELETE_SELF | IN_MOVE_SELF | IN_ONLYDIR | IN_EXCL_UNLINK;
  const bool available = events_ >= 0 && watchOf_.size() < maxWatches_;
  const int watch = available ? ::inotify_add_watch(events_, folder.c_str(), wanted) : -1;
  if (watch < 0) {
    // If the folder is gone or unreadable, the watch on its parent reports that.
    if (!available || errno == ENOSPC || errno == ENOMEM) ++unwatched_;
    return false;
  }
  watchOf_[folder] = watch;
  foldersOf_[watch].insert(folder);
  return true;
}

void Inotify::remove(const std::string& folder) {
  const auto entry = watchOf_.extract(folder);
  if (!entry) return;
  const int watch = entry.mapped();
  foldersOf_[watch].erase(folder);
  if (!foldersOf_[watch].empty()) return;
  foldersOf_.erase(watch);
  ::inotify_rm_watch(events_, watch);
}

/// A watch follows its folder when that moves, and would go on reporting under the old path.
void Inotify::removeTree(const std::string& folder) {
  std::vector<std::string> within;
  for (auto at = watchOf_.lower_bound(folder); at != watchOf_.end() && at->first.starts_with(folder); ++at) {
    if (isWithin(folder, at->first)) within.push_back(at->first);
  }
  for (const std::string& path : within) remove(path);
}

void Inotify::wait(std::optional<std::chrono::milliseconds> limit) {
  // A save by rename or a branch switch is many events, and the states between them are of no interest.
  constexpr int burstMilliseconds = 50;
  std::array<pollfd, 2> sources{{{interruptions_, POLLIN, 0}, {events_, POLLIN, 0}}};
  ::poll(sources.data(), sources.size(), limit ? static_cast<int>(limit->count()) : -1);
  if (sources[1].revents != 0) ::poll(sources.data(), 1, burstMilliseconds);
  eventfd_t count = 0;
  ::eventfd_read(interruptions_, &count);
}

void Inotify::interrupt() const { ::eventfd_write(interruptions_, 1); }

Watcher::Changes Inotify::drain() {
  Changes changes;
  std::array<char, 16384> buffer{};
  for (ssize_t size = 0; events_ >= 0 && (size = ::read(events_, buffer.data(), buffer.size())) > 0;) {
    for (const char* at = buffer.data(); at < buffer.data() + size;) {
      inotify_event event{};
      std::memcpy(&event, at, sizeof event);
      at += sizeof event;
      record(event.wd, event.mask, event.len == 0 ? "" : at, changes);
      at += event.len;
    }
  }
  // The lost events may have told of moved folders, so no watch can be trusted.
  if (changes.overflowed) watch({});
  return changes;
}

void Inotify::record(int watch, std::uint32_t mask, const std::string& name, Changes& changes) {
  constexpr std::uint32_t departures = IN_DELETE | IN_MOVE | IN_DELETE_SELF | IN_MOVE_SELF | IN_IGNORED;
  if ((mask & IN_Q_OVERFLOW) != 0) changes.overflowed = true;
  const auto found = foldersOf_.find(watch);
  if (found == foldersOf_.end()) return;
  for (const std::string& folder : std::set(found->second)) {
    const std::string path = name.empty() ? folder : joinPath(folder, name);
    changes.paths.insert(path);
    if ((mask & departures) != 0) removeTree(path);
  }
}

}  // namespace

struct Watcher::State : Inotify {
  using Inotify::Inotify;
};

Watcher::Watcher(std::size_t maxWatches) : state_(std::make_unique<State>(maxWatches)) {}
Watcher::~Watcher() = default;

std::vector<std::string> Watcher::watch(const std::set<std::string>& folders) {
  return state_->watch(folders);
}
std::size_t Watcher::unwatched() const { return state_->unwatched(); }
bool Watcher::reportsLate() const { return false; }
void Watcher::wait(std::optional<std::chrono::milliseconds> limit) { state_->wait(limit); }
void Watcher::interrupt() const { state_->interrupt(); }
Watcher::Changes Watcher::drain() { return state_->drain(); }

std::string_view Watcher::remedy() {
  return "Raise fs.inotify.max_user_watches and fs.inotify.max_user_instances to see them at once.";
}

}  // namespace includelens::platform

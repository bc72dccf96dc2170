// An open folder keeps the folders above it from being renamed. So a folder that lies in a watched one gets
// no handle, and the top one is watched with its subtree.
#include "graph/support/platform/watcher.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "graph/support/paths.hpp"
#include "graph/support/platform/files.hpp"
#include "graph/support/platform/places.hpp"
#include "graph/support/platform/windows/win32.hpp"

namespace includelens::platform {
namespace {

/// Wine's events come late, and its watch on a subtree misses the folders that already exist.
bool runsUnderWine() { return GetProcAddress(GetModuleHandleW(L"ntdll.dll"), "wine_get_version") != nullptr; }

/// Its address is the key of its completions, so it lives until the last of them has come.
struct FolderWatch {
  std::string folder;
  bool coversSubtree = false;
  OwnedHandle handle;  ///< It is null once the watch is given up.
  FileStamp identity;
  OVERLAPPED request{};
  std::vector<DWORD> events = std::vector<DWORD>((coversSubtree ? 64 << 10 : 4 << 10) / sizeof(DWORD));

  bool awaitEvents() {
    constexpr DWORD wanted = FILE_NOTIFY_CHANGE_FILE_NAME | FILE_NOTIFY_CHANGE_DIR_NAME |
                             FILE_NOTIFY_CHANGE_ATTRIBUTES | FILE_NOTIFY_CHANGE_SIZE |
                             FILE_NOTIFY_CHANGE_LAST_WRITE;
    request = {};
    return ReadDirectoryChangesW(handle.get(), events.data(),
                                 static_cast<DWORD>(events.size() * sizeof(DWORD)),
                                 coversSubtree ? TRUE : FALSE, wanted, nullptr, &request, nullptr) != 0;
  }

  /// A handle follows its folder when that moves, and nothing tells of it.
  bool isStillAtItsPath() const {
    const FileStamp now = statusOf(folder).stamp;
    return now.device == identity.device && now.inode == identity.inode;
  }
};

}  // namespace

struct Watcher::State {
  std::size_t maxWatches;
  bool isWine = runsUnderWine();
  OwnedHandle port = owned(CreateIoCompletionPort(INVALID_HANDLE_VALUE, nullptr, 0, 1));
  std::set<std::string> wanted;
  std::set<std::string> covered;  ///< The wanted folders whose changes are reported.
  std::map<std::string, FolderWatch*> open;
  std::map<FolderWatch*, std::unique_ptr<FolderWatch>> pending;
  std::size_t unwatched = 0;
  Changes changes;
  bool interrupted = false;

  /// A drive or a home folder has far too many changes that are none of ours.
  bool mayCoverSubtree(const std::string& folder, const std::string& home) const {
    return !isWine && !isTopOfPath(folder) && !isWithin(folder, home);
  }

  void add(const std::string& folder, bool coversSubtree) {
    auto watch = std::make_unique<FolderWatch>(folder, coversSubtree);
    watch->identity = statusOf(folder).stamp;
    watch->handle = openShared(folder, FILE_LIST_DIRECTORY, FILE_FLAG_OVERLAPPED);
    // If the folder is gone or unreadable, the watch on its parent reports that.
    if (!watch->handle) return;
    if (open.size() >= maxWatches ||
        CreateIoCompletionPort(watch->handle.get(), port.get(), reinterpret_cast<ULONG_PTR>(watch.get()),
                               0) == nullptr ||
        !watch->awaitEvents()) {
      ++unwatched;
      return;
    }
    open[folder] = watch.get();
    pending[open[folder]] = std::move(watch);
  }

  void giveUp(FolderWatch& watch) {
    open.erase(watch.folder);
    CancelIoEx(watch.handle.get(), nullptr);
    watch.handle.reset();
    if (watch.coversSubtree) {
      std::erase_if(covered, [&](const std::string& folder) { return isWithin(watch.folder, folder); });
    } else {
      covered.erase(watch.folder);
    }
  }

  template <class Test>
  void giveUpWhere(Test test) {
    for (const auto& [folder, watch] : std::map(open)) {
      if (test(*watch)) giveUp(*watch);
    }
  }

  void record(const FolderWatch& watch) {
    for (const char* at = reinterpret_cast<const char*>(watch.events.data());;) {
      const auto& event = *reinterpret_cast<const FILE_NOTIFY_INFORMATION*>(at);
      std::string path =
          joinPath(watch.folder, toUtf8({event.FileName, event.FileNameLength / sizeof(wchar_t)}));
      // An event may name a file by its short name, or as the writer spelled it.
      if (event.Action == FILE_ACTION_MODIFIED && ownKindOf(path) == FileKind::regular) path = realPath(path);
      // Writing a file also counts as a change to its folder.
      const bool isEcho = event.Action == FILE_ACTION_MODIFIED && ownKindOf(path) == FileKind::folder;
      if (!isEcho && wanted.contains(std::string(folderOf(path)))) changes.paths.insert(std::move(path));
      if (event.NextEntryOffset == 0) return;
      at += event.NextEntryOffset;
    }
  }

  /// Takes one completion, and returns whether there was one in time.
  bool receive(DWORD limitMs) {
    OVERLAPPED_ENTRY entry{};
    ULONG count = 0;
    if (GetQueuedCompletionStatusEx(port.get(), &entry, 1, &count, limitMs, FALSE) == 0) return false;
    const auto found = pending.find(
        reinterpret_cast<FolderWatch*>(entry.lpCompletionKey));  // NOLINT(performance-no-int-to-ptr)
    if (found == pending.end()) return interrupted = true;
    FolderWatch& watch = *found->second;
    if (watch.handle) {
      if (entry.dwNumberOfBytesTransferred != 0) {
        record(watch);
      } else if (watch.isStillAtItsPath()) {
        changes.overflowed = true;
      }
      if (watch.awaitEvents()) return true;
      changes.paths.insert(watch.folder);
      giveUp(watch);
    }
    pending.erase(found);
    return true;
  }
};

Watcher::Watcher(std::size_t maxWatches) : state_(std::make_unique<State>(maxWatches)) {
  if (!state_->port) throw std::system_error(lastSystemError(), "cannot wait for changes");
}

// The system writes to a watch until its last completion.
Watcher::~Watcher() {
  constexpr DWORD patienceMs = 1000;
  state_->giveUpWhere([](const FolderWatch&) { return true; });
  while (!state_->pending.empty() && state_->receive(patienceMs)) {
  }
}

std::vector<std::string> Watcher::watch(const std::set<std::string>& folders) {
  State& state = *state_;
  state.wanted = folders;
  state.unwatched = 0;
  // Parents sort first.
  const std::string home = homeFolder();
  std::map<std::string_view, std::string_view> topOf;
  std::map<std::string_view, bool> subtreeOfTop;
  for (const std::string& folder : folders) {
    const auto parent = topOf.find(folderOf(folder));
    const bool isCovered = parent != topOf.end() && state.mayCoverSubtree(std::string(parent->second), home);
    subtreeOfTop[topOf[folder] = isCovered ? parent->second : std::string_view(folder)] |= isCovered;
  }
  state.giveUpWhere([&](const FolderWatch& watch) {
    const auto top = subtreeOfTop.find(watch.folder);
    return top == subtreeOfTop.end() || top->second != watch.coversSubtree || !watch.isStillAtItsPath();
  });
  for (const auto& [top, coversSubtree] : subtreeOfTop) {
    if (!state.open.contains(std::string(top))) state.add(std::string(top), coversSubtree);
  }
  std::erase_if(state.covered, [&](const std::string& folder) { return !folders.contains(folder); });
  std::vector<std::string> added;
  for (const auto& [folder, top] : topOf) {
    if (state.open.contains(std::string(top)) && state.covered.emplace(folder).second)
      added.emplace_back(folder);
  }
  return added;
}

std::size_t Watcher::unwatched() const { return state_->unwatched; }
std::string_view Watcher::remedy() { return "A folder on a local disk can be watched."; }
bool Watcher::reportsLate() const { return state_->isWine; }

void Watcher::wait(std::optional<std::chrono::milliseconds> limit) {
  using namespace std::chrono;
  State& state = *state_;
  const auto receiveUntil = [&](steady_clock::time_point deadline) {
    const milliseconds left = std::max(ceil<milliseconds>(deadline - steady_clock::now()), 0ms);
    return !state.interrupted && state.receive(static_cast<DWORD>(left.count())) && left > 0ms;
  };
  const auto hasNews = [&] { return state.changes.overflowed || !state.changes.paths.empty(); };
  for (const auto deadline = steady_clock::now() + limit.value_or(24h);
       !hasNews() && receiveUntil(deadline);) {
  }
  // A save by rename or a branch switch is many events, and the states between them are of no interest.
  for (const auto deadline = steady_clock::now() + 50ms; hasNews() && receiveUntil(deadline);) {
  }
  state.interrupted = false;
}

void Watcher::interrupt() const { PostQueuedCompletionStatus(state_->port.get(), 0, 0, nullptr); }

Watcher::Changes Watcher::drain() {
  while (state_->receive(0)) {
  }
  return std::exchange(state_->changes, {});
}

}  // namespace includelens::platform

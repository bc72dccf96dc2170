#include "server/workspace/workspace.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>

#include <fmt/format.h>

#include "graph/support/platform/memory.hpp"
#include "protocol/log.hpp"
#include "server/workspace/disk_monitor.hpp"
#include "server/workspace/job_queue.hpp"
#include "server/workspace/overlay.hpp"
#include "server/workspace/preview.hpp"

namespace includelens {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
using Waiters = std::vector<std::function<void(const View&)>>;

/// An edit cancels the work that it supersedes only this long after the first edit still to be indexed, so
/// that steady typing cannot keep the figures stale.
constexpr auto cancelWindow = 1s;
constexpr auto progressInterval = 150ms;
constexpr auto longRound = 200ms;
constexpr std::size_t maxPreviewedFiles = 4;
/// A smaller project's unbuilt files take no time that a user could notice.
constexpr std::size_t fewestUnitsToPublishEarly = 100;

struct Client {
  std::function<void()> onChange;
  Overlay overlay;  ///< Only the indexer uses it. The workspace's mutex guards the fields below.

  ReplacedTexts buffers;
  ChosenUnits chosenUnits;
  std::vector<std::string> lastEdited;  ///< The files edited since the last round, oldest first.
  std::uint64_t edits = 0;
  std::uint64_t indexedEdits = 0;
  std::uint64_t previewedEdits = 0;
  Clock::time_point firstUnindexedEdit;
  std::stop_source cancellation;  ///< It stops the overlay's update, unless someone is waiting for that.
  Waiters waiters;

  std::shared_ptr<const Snapshot> base;  ///< `view.snapshot` was derived from this one.
  View view;
};

}  // namespace

class Workspace::State {
public:
  State(ProjectOptions options, WatchLimits limits)
      : options_(std::move(options)), monitor_(limits.maxWatches, limits.pollInterval) {}

private:
  friend class Workspace;
  using ClientPointer = std::shared_ptr<Client>;

  void index(const std::stop_token& stop) {
    const std::stop_callback wake(stop, [this] { monitor_.interrupt(); });
    bool lastChangeWasLong = false;
    while (!stop.stop_requested()) {
      const auto started = Clock::now();
      const std::uint64_t earlierUpdates = updates_;
      runRound(stop);
      const bool isLong = Clock::now() - started > longRound;
      // Undoing a costly edit is quick, and frees all that the edit took.
      const bool mayHaveUndone = updates_ != earlierUpdates && std::exchange(lastChangeWasLong, isLong);
      if (isLong || mayHaveUndone) platform::releaseFreedMemory();
      monitor_.wait();
    }
  }

  void runRound(const std::stop_token& stop) {
    // The waiters are taken before the disk is read, so that each sees every change that preceded its call.
    std::vector<std::pair<ClientPointer, Waiters>> turns;
    std::set<std::string> changed;
    {
      const std::scoped_lock lock(mutex_);
      for (const auto& [id, client] : clients_)
        turns.emplace_back(client, std::exchange(client->waiters, {}));
      changed.swap(reportedChanges_);
    }
    const auto hasWaiters = [](const auto& turn) { return !turn.second.empty(); };
    std::ranges::stable_partition(turns, hasWaiters);

    attempt([&] {
      changed.merge(monitor_.changes(std::ranges::any_of(turns, hasWaiters)));
      unindexedChanges_.insert(changed.begin(), changed.end());
      if (!base_ || !unindexedChanges_.empty()) updateBase(stop);
    });
    std::set<std::shared_ptr<const Snapshot>> inUse{base_};
    for (const auto& [client, waiters] : turns) {
      client->overlay.noteChangesOnDisk(changed);
      attempt([&, &client = client, &waiters = waiters] { updateClient(*client, waiters.empty(), stop); });
      if (stop.stop_requested()) return;
      for (const auto& waiter : waiters) waiter(viewOf(*client));
      inUse.insert(client->overlay.snapshot());
    }
    inUse.erase(nullptr);
    attempt([&] { monitor_.follow(inUse, changed); });
    if (endRound()) tellEveryone();
  }

  /// A failure keeps the last good snapshot and is reported to the user. The next round tries again.
  void attempt(const std::function<void()>& step) {
    try {
      step();
    } catch (const Cancelled&) {
      return;  // Whoever cancelled has asked for another round, or for the end.
    } catch (const std::exception& error) {
      roundFailed_ = true;
      std::string failure = fmt::format("Indexing failed ({}), so answers may be out of date.", error.what());
      const std::scoped_lock lock(mutex_);
      if (failure != failure_) protocol::log(protocol::LogLevel::error, failure);
      failure_ = std::move(failure);
    }
  }

  void updateBase(const std::stop_token& stop) {
    const auto started = Clock::now();
    const TaskControl control = controlFor(stop, /*changesBase=*/true);
    std::shared_ptr<const Snapshot> next =
        base_
            ? base_->updated({.changedOnDisk = {unindexedChanges_.begin(), unindexedChanges_.end()}}, control)
            : Snapshot::load(options_, {}, control,
                             [this](auto previewer) { allowPreviews(std::move(previewer)); });
    if (!base_ && next->scan() && next->scan()->unitCount() >= fewestUnitsToPublishEarly) {
      next->warmBuild(control);
      {
        const std::scoped_lock lock(mutex_);
        buildAlone_ = next;
      }
      for (const auto& [id, client] : currentClients()) publishBuildAlone(*client, next);
    }
    if (next != base_) next->warm(control);
    unindexedChanges_.clear();
    if (next == base_) return;

    const std::size_t problems = next->problems(control).size();
    if (!base_) {
      protocol::log(protocol::LogLevel::debug,
                    fmt::format("loaded in {} ms", (Clock::now() - started) / 1ms));
    }
    const std::scoped_lock lock(mutex_);
    base_.swap(next);
    buildAlone_ = nullptr;
    baseProblems_ = problems;
    baseIsChanging_ = false;
    startUpPreviewer_ = nullptr;
  }

  void publishBuildAlone(Client& client, const std::shared_ptr<const Snapshot>& build) {
    std::unique_lock lock(mutex_);
    const Edits edits{client.buffers, client.edits};
    lock.unlock();
    const bool areSaved = std::ranges::all_of(edits.buffers, [&](const auto& buffer) {
      return build->disk().holdsText(buffer.first, *buffer.second);
    });
    lock.lock();
    client.view.buildAlone = build;
    client.view.isBuildAloneFresh = areSaved && client.edits == edits.count;
    ++client.view.revision;
    lock.unlock();
    client.onChange();
  }

  /// The state of a client's buffers that its overlay has to catch up with.
  struct Edits {
    ReplacedTexts buffers;
    std::uint64_t count = 0;
    View earlier;  ///< Keeps the old snapshots alive, so that they are not freed under the lock.
  };

  std::optional<Edits> unindexedEditsOf(Client& client, const std::stop_source* cancellation) {
    const std::scoped_lock lock(mutex_);
    if (!base_ || (client.edits == client.indexedEdits && !client.overlay.isBehind(base_))) return {};
    if (cancellation != nullptr) client.cancellation = *cancellation;
    return Edits{client.buffers, client.edits, client.view};
  }

  void updateClient(Client& client, bool cancellable, const std::stop_token& stop) {
    std::stop_source cancellation;
    const std::stop_callback onStop(stop, [&] { cancellation.request_stop(); });
    const std::optional<Edits> edits = unindexedEditsOf(client, cancellable ? &cancellation : nullptr);
    if (!edits) return;
    client.overlay.update(base_, edits->buffers, controlFor(cancellation.get_token(), /*changesBase=*/false));
    publishOverlay(client, *edits);
    ++updates_;
    client.onChange();
  }

  void publishOverlay(Client& client, const Edits& edits) {
    const std::shared_ptr<const Snapshot>& next = client.overlay.snapshot();
    const std::size_t problems = next == base_                    ? baseProblems_
                                 : next == edits.earlier.snapshot ? edits.earlier.problems
                                                                  : next->problems().size();
    std::shared_ptr<const Snapshot> earlierBase;  // It too is freed after the lock is released.
    const std::scoped_lock lock(mutex_);
    if (next != edits.earlier.snapshot || client.view.preview) ++client.view.revision;
    client.view.snapshot = next;
    client.view.buildAlone = nullptr;
    client.view.isBuildAloneFresh = false;
    client.view.problems = problems;
    if (client.previewedEdits <= edits.count) client.view.preview = nullptr;
    if (client.edits == edits.count) client.lastEdited.clear();
    client.indexedEdits = edits.count;
    client.firstUnindexedEdit = Clock::now();
    earlierBase = std::exchange(client.base, base_);
  }

  /// Returns whether the clients have to be told.
  bool endRound() {
    std::string warning = monitor_.warning();
    const std::scoped_lock lock(mutex_);
    if (!warning.empty() && warning != watchWarning_) protocol::log(protocol::LogLevel::warning, warning);
    const bool isNews = warning != watchWarning_ || activity_ != Activity() || !failure_.empty();
    watchWarning_ = std::move(warning);
    if (!std::exchange(roundFailed_, false)) failure_.clear();
    activity_ = {};
    baseIsChanging_ = false;
    return isNews;
  }

  /// Work that ends quickly is never reported, and does not mark figures as stale.
  TaskControl controlFor(std::stop_token stop, bool changesBase) {
    auto progress = [this, changesBase, due = Clock::now() + progressInterval](
                        std::string_view name, std::size_t done, std::size_t total) mutable {
      if (Clock::now() < due) return;
      due = Clock::now() + progressInterval;
      {
        const std::scoped_lock lock(mutex_);
        activity_ = {std::string(name), done, total};
        baseIsChanging_ = changesBase;
      }
      tellEveryone();
    };
    return {.stop = std::move(stop), .progress = std::move(progress)};
  }

  std::map<ClientId, ClientPointer> currentClients() const {
    const std::scoped_lock lock(mutex_);
    return clients_;
  }

  void tellEveryone() const {
    for (const auto& [id, client] : currentClients()) client->onChange();
  }

  View viewOf(const Client& client) const {
    const std::scoped_lock lock(mutex_);
    View view = client.view;
    const bool isBehind =
        !base_ || baseIsChanging_ || client.base != base_ || client.edits != client.indexedEdits;
    view.stale = isBehind && failure_.empty();
    view.activity = activity_;
    view.history = history_.peek();
    view.warning = failure_.empty() ? watchWarning_ : failure_;
    return view;
  }

  void allowPreviews(Snapshot::Previewer previewer) {
    const std::scoped_lock lock(mutex_);
    startUpPreviewer_ = std::move(previewer);
    for (const auto& [id, client] : clients_) queuePreview(id);
  }

  void queuePreview(ClientId id) {
    previews_.post(id, [this, id](const std::stop_token& stop) { preview(id, stop); });
  }

  struct DuePreview {
    ClientPointer client;
    std::uint64_t edits = 0;
    PreviewRequest request;
  };

  /// Returns nothing if the client has left, or if its edits have been indexed since the job was queued.
  std::optional<DuePreview> duePreviewOf(ClientId id) const {
    const std::scoped_lock lock(mutex_);
    const auto found = clients_.find(id);
    if (found == clients_.end()) return {};
    const Client& client = *found->second;
    if (client.edits <= std::max(client.indexedEdits, client.previewedEdits) || client.lastEdited.empty() ||
        (!client.view.snapshot && !startUpPreviewer_)) {
      return {};
    }
    return DuePreview{found->second,
                      client.edits,
                      {client.lastEdited, client.buffers, client.chosenUnits, client.view.snapshot,
                       client.view.snapshot ? nullptr : startUpPreviewer_}};
  }

  void preview(ClientId id, const std::stop_token& stop) {
    const std::optional<DuePreview> due = duePreviewOf(id);
    if (!due) return;
    std::shared_ptr<const Scan> scan;
    try {
      scan = makePreview(due->request, {.stop = stop});
    } catch (const std::exception& error) {
      // The round that follows does the same work, and reports what goes wrong.
      protocol::log(protocol::LogLevel::debug, std::string("no preview: ") + error.what());
    }
    if (publishPreview(*due->client, due->edits, scan)) due->client->onChange();
  }

  /// Swaps `scan` with the client's earlier preview, unless the round has overtaken it.
  bool publishPreview(Client& client, std::uint64_t edits, std::shared_ptr<const Scan>& scan) {
    const std::scoped_lock lock(mutex_);
    client.previewedEdits = edits;
    if (edits <= client.indexedEdits) return false;
    client.view.preview.swap(scan);
    ++client.view.revision;
    return true;
  }

  const ProjectOptions options_;
  DiskMonitor monitor_;
  // Only the indexer uses these three.
  std::set<std::string> unindexedChanges_;  ///< They are kept if an update fails.
  bool roundFailed_ = false;
  std::uint64_t updates_ = 0;

  HistoryCache history_;
  mutable std::mutex mutex_;  ///< Only the indexer writes `base_`, so it may read that without the lock.
  std::shared_ptr<const Snapshot> base_;
  std::shared_ptr<const Snapshot> buildAlone_;
  std::size_t baseProblems_ = 0;
  bool baseIsChanging_ = false;
  std::map<ClientId, ClientPointer> clients_;
  ClientId lastClient_ = 0;
  std::set<std::string> reportedChanges_;
  Snapshot::Previewer startUpPreviewer_;
  Activity activity_;
  std::string watchWarning_;
  std::string failure_;

  // The threads come last, so that they start after the other members and end before them.
  JobQueue previews_;
  std::jthread indexer_{[this](const std::stop_token& stop) { index(stop); }};
};

Workspace::Workspace(ProjectOptions options, WatchLimits limits)
    : state_(std::make_unique<State>(std::move(options), limits)) {}

Workspace::~Workspace() { state_->indexer_.request_stop(); }

HistoryCache& Workspace::history() { return state_->history_; }

Workspace::ClientId Workspace::join(std::function<void()> onChange) {
  const auto client = std::make_shared<Client>();
  client->onChange = std::move(onChange);
  const std::scoped_lock lock(state_->mutex_);
  client->base = client->view.snapshot = state_->base_;
  client->view.buildAlone = state_->buildAlone_;
  client->view.isBuildAloneFresh = state_->buildAlone_ != nullptr;
  client->view.problems = state_->baseProblems_;
  state_->clients_[++state_->lastClient_] = client;
  state_->monitor_.interrupt();
  return state_->lastClient_;
}

void Workspace::leave(ClientId client) {
  State::ClientPointer left;  // Its snapshots are freed after the lock is released.
  const std::scoped_lock lock(state_->mutex_);
  left = std::move(state_->clients_.extract(client).mapped());
  left->cancellation.request_stop();
  state_->monitor_.interrupt();
}

void Workspace::setBuffer(ClientId id, const std::string& path, std::shared_ptr<const std::string> text) {
  const std::scoped_lock lock(state_->mutex_);
  Client& client = *state_->clients_.at(id);
  std::erase(client.lastEdited, path);
  if (text) {
    client.buffers[path] = std::move(text);
    if (client.lastEdited.size() == maxPreviewedFiles) client.lastEdited.erase(client.lastEdited.begin());
    client.lastEdited.push_back(path);
  } else {
    client.buffers.erase(path);
  }
  client.view.isBuildAloneFresh = false;
  if (client.edits++ == client.indexedEdits) client.firstUnindexedEdit = Clock::now();
  if (Clock::now() - client.firstUnindexedEdit < cancelWindow) client.cancellation.request_stop();
  state_->queuePreview(id);
  state_->monitor_.interrupt();
}

void Workspace::setChosenUnits(ClientId client, ChosenUnits chosenUnits) {
  const std::scoped_lock lock(state_->mutex_);
  state_->clients_.at(client)->chosenUnits = std::move(chosenUnits);
}

void Workspace::noteChangesOnDisk(const std::vector<std::string>& paths) {
  const std::scoped_lock lock(state_->mutex_);
  state_->reportedChanges_.insert(paths.begin(), paths.end());
  state_->monitor_.interrupt();
}

View Workspace::viewOf(ClientId id) const { return state_->viewOf(*state_->currentClients().at(id)); }

void Workspace::whenIndexed(ClientId client, std::function<void(const View&)> callback) {
  const std::scoped_lock lock(state_->mutex_);
  state_->clients_.at(client)->waiters.push_back(std::move(callback));
  state_->monitor_.interrupt();
}

}  // namespace includelens

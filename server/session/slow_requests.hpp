// One client's requests that wait for indexing or take time: queued, run on workers, and cancellable.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "server/session/link.hpp"
#include "server/session/progress.hpp"

namespace includelens {

class SlowRequests {
public:
  struct Answer {
    std::string result = "null";  ///< It is JSON text.
    /// It runs on the event loop's thread, just before the reply.
    std::function<void()> followUp;
  };
  /// Runs on a worker, so it may use only what it has copied. The view has a snapshot.
  using Work = std::function<Answer(const View& view, const TaskControl& control)>;
  /// Ends a request with the JSON text that the given function returns, or with what that throws.
  using Reply = std::function<void(const std::function<std::string()>& makeResult)>;
  /// Runs on the event loop's thread, and sees to it that `reply` is called there, then or later.
  using LoopWork = std::function<void(const View& view, Reply reply)>;

  /// `onIdle` is called whenever the last request has been answered.
  SlowRequests(Link& link, std::function<void()> onIdle) : link_(link), onIdle_(std::move(onIdle)) {}

  /// With `wait`, the work sees all earlier changes. Throws RpcError if too many are pending.
  /// `progress` shows the work's steps until the reply.
  void submit(const protocol::RequestId& id, bool wait, Work work, std::shared_ptr<Progress> progress = {});
  /// This work never queues behind that of the workers. Its view has a snapshot only with `wait`.
  void submitToLoop(const protocol::RequestId& id, bool wait, LoopWork work);
  void cancel(const protocol::RequestId& id);
  void cancelAll();
  /// Starts the requests that are ready. Call it when congestion has cleared.
  void resume();
  bool isIdle() const { return pending_.empty(); }

private:
  using Ticket = std::uint64_t;
  struct Pending {
    protocol::RequestId id;
    Work work;
    std::shared_ptr<Progress> progress;
    std::stop_source stop;
    LoopWork loopWork;
  };

  void add(Pending request, bool wait);
  void startOnLoop(Ticket ticket, const View& view);
  void makeReady(Ticket ticket, const View& view, bool hasWaited);
  void start(Ticket ticket, const View& view);
  void finish(Ticket ticket, const Answer& answer, const std::optional<protocol::RpcError>& error);

  Link& link_;
  std::function<void()> onIdle_;
  Ticket lastTicket_ = 0;
  std::map<Ticket, Pending> pending_;
  std::map<Ticket, View> ready_;
  std::size_t running_ = 0;
};

}  // namespace includelens

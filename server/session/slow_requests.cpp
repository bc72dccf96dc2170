#include "server/session/slow_requests.hpp"

#include <algorithm>
#include <utility>

#include "server/present/wording.hpp"

namespace includelens {

using protocol::ErrorCode;
using protocol::RpcError;

namespace {

constexpr std::size_t maxRunning = 8;
constexpr std::int64_t maxPending = 100'000;

RpcError cancellation() { return {ErrorCode::requestCancelled, "cancelled"}; }

RpcError refusalFor(const std::exception& error) {
  if (dynamic_cast<const Cancelled*>(&error) != nullptr) return cancellation();
  if (dynamic_cast<const InputError*>(&error) != nullptr) return {ErrorCode::invalidParams, error.what()};
  return protocol::asRpcError(error);
}

auto reporterTo(const std::weak_ptr<Progress>& bar, const Mailbox& mailbox) {
  return [bar, mailbox](std::string_view name, std::size_t done, std::size_t total) {
    if (done % (total / 100 + 1) != 0) return;
    mailbox.post([bar, activity = Activity{std::string(name), done, total}] {
      if (const auto shown = bar.lock()) shown->report(activity);
    });
  };
}

}  // namespace

void SlowRequests::submit(const protocol::RequestId& id, bool wait, Work work,
                          std::shared_ptr<Progress> progress) {
  add({.id = id, .work = std::move(work), .progress = std::move(progress)}, wait);
}

void SlowRequests::submitToLoop(const protocol::RequestId& id, bool wait, LoopWork work) {
  add({.id = id, .loopWork = std::move(work)}, wait);
}

void SlowRequests::add(Pending request, bool wait) {
  if (std::ssize(pending_) >= maxPending) {
    throw RpcError(ErrorCode::requestFailed,
                   "this connection is at its limit of " + counted(maxPending, "unanswered request"));
  }
  const Ticket ticket = ++lastTicket_;
  pending_[ticket] = std::move(request);
  if (!wait) return makeReady(ticket, link_.view(), false);
  link_.workspace().whenIndexed(link_.client, [this, mailbox = link_.mailbox, ticket](const View& view) {
    mailbox.post([this, ticket, view] { makeReady(ticket, view, true); });
  });
}

void SlowRequests::makeReady(Ticket ticket, const View& view, bool hasWaited) {
  const auto request = pending_.find(ticket);
  if (request == pending_.end()) return;
  if (request->second.loopWork && (view.snapshot || !hasWaited)) return startOnLoop(ticket, view);
  if (!view.snapshot) {
    const std::string reason = view.stale ? "the project is still being indexed" : view.warning;
    return finish(ticket, {}, RpcError(ErrorCode::requestFailed, reason));
  }
  ready_[ticket] = view;
  resume();
}

void SlowRequests::startOnLoop(Ticket ticket, const View& view) {
  const Reply reply = [this, ticket](const std::function<std::string()>& makeResult) {
    try {
      if (pending_.contains(ticket)) finish(ticket, {makeResult()}, std::nullopt);
    } catch (const std::exception& error) {
      finish(ticket, {}, refusalFor(error));
    }
  };
  try {
    std::exchange(pending_.at(ticket).loopWork, nullptr)(view, reply);
  } catch (const std::exception& error) {
    finish(ticket, {}, refusalFor(error));
  }
}

void SlowRequests::resume() {
  while (!ready_.empty() && running_ < maxRunning && !link_.peer.connection().isCongested()) {
    const auto next = ready_.extract(ready_.begin());
    try {
      start(next.key(), next.mapped());
    } catch (const std::exception& noThread) {
      finish(next.key(), {}, refusalFor(noThread));
    }
  }
}

void SlowRequests::start(Ticket ticket, const View& view) {
  Pending& request = pending_.at(ticket);
  TaskControl control{.jobs = view.snapshot->options().jobs, .stop = request.stop.get_token()};
  if (request.progress) control.progress = reporterTo(request.progress, link_.mailbox);
  link_.host.workers.run(
      [this, mailbox = link_.mailbox, work = std::move(request.work), ticket, view, control] {
        Answer answer;
        std::optional<RpcError> refusal;
        try {
          answer = work(view, control);
        } catch (const std::exception& error) {
          refusal = refusalFor(error);
        }
        mailbox.post([this, ticket, answer = std::move(answer), refusal] {
          --running_;
          finish(ticket, answer, refusal);
          resume();
        });
      });
  ++running_;
}

void SlowRequests::finish(Ticket ticket, const Answer& answer, const std::optional<RpcError>& error) {
  const auto request = pending_.extract(ticket);
  if (!request) return;  // It was cancelled, and has had its reply.
  ready_.erase(ticket);
  request.mapped().stop.request_stop();
  request.mapped().progress.reset();  // A client's own token is valid only until the reply.
  try {
    if (error) throw RpcError(*error);
    if (answer.followUp) answer.followUp();
    link_.peer.replyWithText(request.mapped().id, answer.result);
  } catch (const std::exception& failure) {
    link_.peer.refuse(request.mapped().id, refusalFor(failure));
  }
  if (pending_.empty()) onIdle_();
}

void SlowRequests::cancel(const protocol::RequestId& id) {
  const auto found = std::ranges::find_if(pending_, [&](const auto& entry) { return entry.second.id == id; });
  if (found != pending_.end()) finish(found->first, {}, cancellation());
}

void SlowRequests::cancelAll() {
  while (!pending_.empty()) finish(pending_.begin()->first, {}, cancellation());
}

}  // namespace includelens

// What all the sessions of one server share.
#pragma once

#include <functional>
#include <memory>

#include "graph/advice/line_adviser.hpp"
#include "protocol/event_loop.hpp"
#include "server/session/serve.hpp"
#include "server/session/workers.hpp"
#include "server/workspace/workspace.hpp"

namespace includelens {

/// The members that post to the loop are declared after it, so that they are destroyed before it.
struct Host {
  ServeOptions options;
  protocol::EventLoop loop;
  std::unique_ptr<Workspace> workspace;  ///< On stdio, it is null until `initialize`.
  LineAdviser adviser;
  Workers workers;
  int exitStatus = 0;

  bool isDaemon() const { return !options.socket.empty(); }
};

/// Passes work from any thread to the event loop, and drops it if the session has closed by then.
class Mailbox {
public:
  explicit Mailbox(protocol::EventLoop& loop) : loop_(&loop) {}

  void post(std::function<void()> work) const { loop_->post(whileOpen(std::move(work))); }
  /// Only the event loop's thread may call these two.
  void postAfter(std::chrono::milliseconds delay, std::function<void()> work) const {
    loop_->postAfter(delay, whileOpen(std::move(work)));
  }
  void close() { *isOpen_ = false; }

private:
  std::function<void()> whileOpen(std::function<void()> work) const {
    return [isOpen = isOpen_, work = std::move(work)] {
      if (*isOpen) work();
    };
  }

  protocol::EventLoop* loop_;
  std::shared_ptr<bool> isOpen_ = std::make_shared<bool>(true);
};

/// Starts one client's conversation.
std::shared_ptr<protocol::Receiver> startSession(Host& host,
                                                 std::shared_ptr<protocol::Connection> connection);

}  // namespace includelens

// The one thread that does all reading and writing, for stdio or for every client of a socket.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string>

#include "protocol/connection.hpp"

namespace includelens::protocol {

class EventLoop {
public:
  using Acceptor = std::function<std::shared_ptr<Receiver>(std::shared_ptr<Connection>)>;

  EventLoop();
  ~EventLoop();

  /// The loop ends when this connection closes.
  void serveStdio(const Acceptor& accept);
  /// Throws as `listenOn` does.
  void serveSocket(const std::string& path, Acceptor accept);
  /// Runs until the loop ends, or a signal asks the program to end. All connections are closed on return.
  void run();

  /// Any thread may call this.
  void post(std::function<void()> work);
  void postAfter(std::chrono::milliseconds delay, std::function<void()> work);

private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace includelens::protocol

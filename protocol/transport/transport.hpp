// Moves bytes between us and a client. A daemon's path names a Unix socket, or on Windows a named pipe.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace asio {
class io_context;
}

namespace includelens::protocol {

#ifdef _WIN32
inline constexpr bool pathsHaveDrives = true;
#else
inline constexpr bool pathsHaveDrives = false;
#endif

/// One read and one write may be under way at a time. Each handler runs later, on the loop's thread.
class Channel {
public:
  /// The size is 0 at the end of the input, or after a failure.
  using Done = std::function<void(std::size_t size)>;

  virtual ~Channel() = default;
  /// The buffer must last until the handler has run or the channel is closed. The same goes for `bytes`.
  virtual void readSome(std::span<char> buffer, Done done) = 0;
  virtual void writeSome(std::string_view bytes, Done done) = 0;
  /// After the end of the input, tells when the other side is not reading either, if that can be known.
  virtual void whenPeerLeaves(std::function<void()> handler) = 0;
  virtual void close() = 0;
};

/// Stops listening when it is destroyed.
class Listener {
public:
  using OnClient = std::function<void(std::unique_ptr<Channel>)>;
  virtual ~Listener() = default;
};

/// A client's end. One thread may send while another receives.
class BlockingConnection {
public:
  virtual ~BlockingConnection() = default;
  virtual bool sendAll(std::string_view bytes) = 0;
  /// Returns 0 once the other side has closed.
  virtual std::size_t receive(std::span<char> buffer) = 0;
};

/// These three throw TransportError.
std::unique_ptr<Channel> openStandardStreams(asio::io_context& io);
/// Only this user can connect. It fails if another server listens there.
std::unique_ptr<Listener> listenOn(asio::io_context& io, const std::string& path,
                                   Listener::OnClient onClient);
std::unique_ptr<BlockingConnection> connectToDaemon(const std::string& path);

/// Keeps a client that leaves from ending the program, and returns the signals that should end it.
std::vector<int> prepareServerSignals();

}  // namespace includelens::protocol

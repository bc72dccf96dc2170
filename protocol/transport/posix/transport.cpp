#include "protocol/transport/transport.hpp"

#include <cerrno>
#include <csignal>

#include <asio/io_context.hpp>
#include <asio/posix/stream_descriptor.hpp>
#include <asio/steady_timer.hpp>
#include <sys/socket.h>

#include "protocol/log.hpp"
#include "protocol/transport/posix/unix_socket.hpp"

namespace includelens::protocol {
namespace {

using Descriptor = asio::posix::stream_descriptor;

class DescriptorChannel final : public Channel {
public:
  DescriptorChannel(asio::io_context& io, Handle input, Handle output)
      : input_(io, input.release()), output_(io, output.release()) {}

  void readSome(std::span<char> buffer, Done done) override {
    input_.async_read_some(asio::buffer(buffer.data(), buffer.size()),
                           [done = std::move(done)](asio::error_code, std::size_t size) { done(size); });
  }

  void writeSome(std::string_view bytes, Done done) override {
    output_.async_write_some(asio::buffer(bytes),
                             [done = std::move(done)](asio::error_code, std::size_t size) { done(size); });
  }

  void whenPeerLeaves(std::function<void()> handler) override {
    output_.async_wait(Descriptor::wait_error, [handler = std::move(handler)](asio::error_code error) {
      if (!error) handler();
    });
  }

  void close() override {
    for (Descriptor* descriptor : {&input_, &output_}) {
      asio::error_code ignored;
      // Standard streams are shared with the shell that started us, which expects them to block.
      ignored = descriptor->native_non_blocking(false, ignored);
      ignored = descriptor->close(ignored);
    }
  }

private:
  Descriptor input_;
  Descriptor output_;
};

class SocketListener final : public Listener {
public:
  SocketListener(asio::io_context& io, const std::string& path, OnClient onClient)
      : io_(io),
        socket_(path),
        readiness_(io, Handle::copyOf(socket_.descriptor()).release()),
        retry_(io),
        onClient_(std::move(onClient)) {
    readiness_.async_wait(Descriptor::wait_read, [this](asio::error_code error) { acceptClients(error); });
  }

private:
  void acceptClients(asio::error_code waited) {
    if (waited == asio::error::operation_aborted) return;
    const auto again = [this](asio::error_code error) { acceptClients(error); };
    try {
      while (std::optional<Handle> client = socket_.accept()) {
        Handle output = Handle::copyOf(client->get());
        onClient_(std::make_unique<DescriptorChannel>(io_, std::move(*client), std::move(output)));
      }
      readiness_.async_wait(Descriptor::wait_read, again);
    } catch (const std::exception& error) {
      // The process is out of descriptors, and stays so until some client leaves.
      constexpr std::chrono::milliseconds retryDelay(100);
      log(LogLevel::debug, error.what());
      retry_.expires_after(retryDelay);
      retry_.async_wait(again);
    }
  }

  asio::io_context& io_;
  SocketFile socket_;
  Descriptor readiness_;
  asio::steady_timer retry_;
  OnClient onClient_;
};

class SocketConnection final : public BlockingConnection {
public:
  explicit SocketConnection(const std::string& path) : socket_(connectTo(path)) {}

  bool sendAll(std::string_view bytes) override {
    while (!bytes.empty()) {
      const ssize_t sent = ::send(socket_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
      if (sent < 0 && errno != EINTR) return false;
      if (sent > 0) bytes.remove_prefix(static_cast<std::size_t>(sent));
    }
    return true;
  }

  std::size_t receive(std::span<char> buffer) override {
    for (;;) {
      const ssize_t size = ::recv(socket_.get(), buffer.data(), buffer.size(), 0);
      if (size >= 0 || errno != EINTR) return size > 0 ? static_cast<std::size_t>(size) : 0;
    }
  }

private:
  Handle socket_;
};

}  // namespace

std::unique_ptr<Channel> openStandardStreams(asio::io_context& io) {
  return std::make_unique<DescriptorChannel>(io, Handle::copyOf(STDIN_FILENO), Handle::copyOf(STDOUT_FILENO));
}

std::unique_ptr<Listener> listenOn(asio::io_context& io, const std::string& path,
                                   Listener::OnClient onClient) {
  return std::make_unique<SocketListener>(io, path, std::move(onClient));
}

std::unique_ptr<BlockingConnection> connectToDaemon(const std::string& path) {
  return std::make_unique<SocketConnection>(path);
}

std::vector<int> prepareServerSignals() {
  std::signal(SIGPIPE, SIG_IGN);
  return {SIGINT, SIGTERM, SIGHUP};
}

}  // namespace includelens::protocol

// An editor's pipes cannot be waited for, so each read and write blocks a thread of its own.
#include <algorithm>
#include <csignal>
#include <mutex>
#include <utility>

#include <asio/io_context.hpp>
#include <asio/post.hpp>

#include "protocol/transport/transport.hpp"

namespace includelens::protocol {
namespace {

/// MinGW's `std::thread::detach` races with the end of a short thread, so the system's pool does this.
void runAside(std::function<void()> work) {
  const auto run = [](void* given) -> DWORD {
    (*std::unique_ptr<std::function<void()>>(static_cast<std::function<void()>*>(given)))();
    return 0;
  };
  if (QueueUserWorkItem(run, new std::function(std::move(work)), WT_EXECUTELONGFUNCTION) == 0)
    throw std::system_error(static_cast<int>(GetLastError()), std::system_category(),
                            "cannot start a thread");
}

class StandardStreams final : public Channel {
public:
  explicit StandardStreams(asio::io_context& io) : link_(std::make_shared<Link>(&io, this)) {}
  ~StandardStreams() override { detach(); }

  void readSome(std::span<char> buffer, Done done) override {
    onRead_ = std::move(done);
    runAside([link = link_, buffer] {
      std::string bytes(buffer.size(), '\0');
      DWORD size = 0;
      if (ReadFile(GetStdHandle(STD_INPUT_HANDLE), bytes.data(), static_cast<DWORD>(bytes.size()), &size,
                   nullptr) == 0)
        size = 0;
      bytes.resize(size);
      finish(link, [buffer, bytes = std::move(bytes)](StandardStreams& streams) {
        std::ranges::copy(bytes, buffer.begin());
        std::exchange(streams.onRead_, {})(bytes.size());
      });
    });
  }

  // A write ends only when all of it is taken, so a small one shows sooner that the client is reading.
  void writeSome(std::string_view bytes, Done done) override {
    constexpr std::size_t maxBytes = 256 << 10;
    onWritten_ = std::move(done);
    runAside([link = link_, piece = std::string(bytes.substr(0, maxBytes))] {
      DWORD size = 0;
      if (WriteFile(GetStdHandle(STD_OUTPUT_HANDLE), piece.data(), static_cast<DWORD>(piece.size()), &size,
                    nullptr) == 0)
        size = 0;
      finish(link, [size](StandardStreams& streams) { std::exchange(streams.onWritten_, {})(size); });
    });
  }

  void whenPeerLeaves(std::function<void()> /*handler*/) override {}

  void close() override {
    detach();
    onRead_ = onWritten_ = nullptr;
  }

private:
  /// A blocked thread can outlast the channel and the loop. Only the loop's thread writes to this.
  struct Link {
    Link(asio::io_context* io, StandardStreams* streams) : io(io), streams(streams) {}

    std::mutex mutex;
    asio::io_context* io;
    StandardStreams* streams;  ///< It is null once the channel is closed.
  };

  static void finish(const std::shared_ptr<Link>& link, std::function<void(StandardStreams&)> handler) {
    const std::scoped_lock lock(link->mutex);
    if (link->streams == nullptr) return;
    asio::post(*link->io, [link, handler = std::move(handler)] {
      if (link->streams != nullptr) handler(*link->streams);
    });
  }

  void detach() {
    const std::scoped_lock lock(link_->mutex);
    link_->streams = nullptr;
  }

  std::shared_ptr<Link> link_;
  Done onRead_;
  Done onWritten_;
};

}  // namespace

std::unique_ptr<Channel> openStandardStreams(asio::io_context& io) {
  return std::make_unique<StandardStreams>(io);
}

std::vector<int> prepareServerSignals() { return {SIGINT, SIGTERM, SIGBREAK}; }

}  // namespace includelens::protocol

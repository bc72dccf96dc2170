#include "protocol/event_loop.hpp"

#include <array>
#include <csignal>
#include <deque>
#include <optional>
#include <set>

#include <asio/io_context.hpp>
#include <asio/posix/stream_descriptor.hpp>
#include <asio/post.hpp>
#include <asio/signal_set.hpp>
#include <asio/steady_timer.hpp>

#include "protocol/log.hpp"
#include "protocol/unix_socket.hpp"

namespace includelens::protocol {
namespace {

using namespace std::chrono_literals;
using Descriptor = asio::posix::stream_descriptor;

/// Past this backlog, a client's input is left unread until it has caught up.
constexpr std::size_t congestedBytes = std::size_t{16} << 20;
/// How long a congested or closing connection may take nothing before it is dropped.
constexpr auto congestedPatience = 30s;
constexpr auto closingPatience = 5s;

class Stream : public Connection, public std::enable_shared_from_this<Stream> {
public:
  Stream(asio::io_context& io, Handle input, Handle output, std::function<void(Stream&)> onGone)
      : input_(io, input.release()), output_(io, output.release()), stall_(io), onGone_(std::move(onGone)) {}

  void start(std::shared_ptr<Receiver> receiver) {
    receiver_ = std::move(receiver);
    read();
  }

  void send(std::string_view body) override {
    if (!receiver_ || closing_) return;
    const bool wasCongested = isCongested();
    queue_.push_back(framed(body));
    backlog_ += queue_.back().size();
    if (queue_.size() == 1) write();
    if (isCongested() && !wasCongested) watchForStall();
  }

  bool isCongested() const override { return backlog_ > congestedBytes; }

  void close() override {
    if (std::exchange(closing_, true)) return;
    watchForStall();
    if (queue_.empty()) asio::post(stall_.get_executor(), [self = shared_from_this()] { self->drop(); });
  }

  void drop() {
    const auto receiver = std::exchange(receiver_, nullptr);
    if (!receiver) return;
    stall_.cancel();
    for (Descriptor* descriptor : {&input_, &output_}) {
      asio::error_code ignored;
      // Standard streams are shared with the shell that started us, which expects them to block.
      ignored = descriptor->native_non_blocking(false, ignored);
      ignored = descriptor->close(ignored);
    }
    receiver->onClosed();
    onGone_(*this);
  }

private:
  void read() {
    input_.async_read_some(asio::buffer(chunk_), [self = shared_from_this()](auto error, std::size_t size) {
      if (!self->receiver_) return;
      if (error) return self->endInput();
      self->frames_.feed({self->chunk_.data(), size});
      self->deliver();
    });
  }

  /// Delivers one frame at a time, so that a client with many queued takes turns with the others.
  void deliver() {
    if (!receiver_ || closing_) return;
    paused_ = isCongested();
    if (paused_) return;
    const std::optional<Frame> frame = frames_.next();
    if (!frame) return read();
    receiver_->onFrame(*frame);
    asio::post(stall_.get_executor(), [self = shared_from_this()] { self->deliver(); });
  }

  void endInput() {
    // An error on the output shows that the client has gone, and is not a script waiting for its answers.
    output_.async_wait(Descriptor::wait_error, [self = shared_from_this()](asio::error_code error) {
      if (!error) self->drop();
    });
    receiver_->onEndOfInput();
  }

  void write() {
    output_.async_write_some(asio::buffer(queue_.front()) + written_,
                             [self = shared_from_this()](asio::error_code error, std::size_t size) {
                               if (error) return self->abandonOutput();
                               if (self->receiver_) self->wrote(size);
                             });
  }

  /// Neovim closes our output before we have read its `shutdown`, which decides the exit status.
  void abandonOutput() {
    if (!receiver_) return;
    queue_.clear();
    backlog_ = written_ = 0;
    if (closing_ || paused_) drop();
  }

  void wrote(std::size_t size) {
    const bool wasCongested = isCongested();
    backlog_ -= size;
    written_ += size;
    if (written_ == queue_.front().size()) {
      queue_.pop_front();
      written_ = 0;
    }
    if (queue_.empty() && closing_) return drop();
    if (!queue_.empty()) write();
    if (closing_ || isCongested()) return watchForStall();
    if (!wasCongested) return;
    stall_.cancel();
    receiver_->onCongestionCleared();
    if (paused_) deliver();
  }

  void watchForStall() {
    stall_.expires_after(closing_ ? closingPatience : congestedPatience);
    stall_.async_wait([self = shared_from_this()](asio::error_code cancelled) {
      if (cancelled || !self->receiver_) return;
      log(LogLevel::warning, "dropped a client that has stopped reading");
      self->drop();
    });
  }

  Descriptor input_;
  Descriptor output_;
  asio::steady_timer stall_;
  std::function<void(Stream&)> onGone_;
  std::shared_ptr<Receiver> receiver_;  ///< It is null once the stream is dropped.

  std::array<char, 65536> chunk_{};
  FrameReader frames_;
  bool paused_ = false;

  std::deque<std::string> queue_;
  std::size_t written_ = 0;  ///< The bytes of the first queued message that have been written.
  std::size_t backlog_ = 0;
  bool closing_ = false;
};

}  // namespace

struct EventLoop::State {
  asio::io_context io{1};
  asio::signal_set signals{io, SIGINT, SIGTERM, SIGHUP};
  std::set<std::shared_ptr<Stream>> streams;
  std::optional<SocketFile> socket;
  Descriptor listener{io};
  asio::steady_timer retry{io};
  Acceptor accept;

  void open(Handle input, Handle output) {
    const auto stream =
        std::make_shared<Stream>(io, std::move(input), std::move(output), [this](Stream& gone) {
          streams.erase(gone.shared_from_this());
          if (!socket) io.stop();
        });
    streams.insert(stream);
    stream->start(accept(stream));
  }

  void acceptClients() {
    try {
      while (std::optional<Handle> client = socket->accept()) {
        Handle output = Handle::copyOf(client->get());
        open(std::move(*client), std::move(output));
      }
      listener.async_wait(Descriptor::wait_read, [this](asio::error_code) { acceptClients(); });
    } catch (const std::exception& error) {
      // Out of descriptors, which lasts until some client leaves.
      log(LogLevel::debug, error.what());
      retry.expires_after(100ms);
      retry.async_wait([this](asio::error_code) { acceptClients(); });
    }
  }
};

EventLoop::EventLoop() : state_(std::make_unique<State>()) { std::signal(SIGPIPE, SIG_IGN); }

EventLoop::~EventLoop() = default;

void EventLoop::serveStdio(const Acceptor& accept) {
  state_->accept = accept;
  state_->open(Handle::copyOf(STDIN_FILENO), Handle::copyOf(STDOUT_FILENO));
}

void EventLoop::serveSocket(const std::string& path, Acceptor accept) {
  state_->accept = std::move(accept);
  state_->listener.assign(Handle::copyOf(state_->socket.emplace(path).descriptor()).release());
  post([this] { state_->acceptClients(); });
}

void EventLoop::run() {
  state_->signals.async_wait([this](asio::error_code, int) { state_->io.stop(); });
  while (!state_->io.stopped()) {
    try {
      state_->io.run();
    } catch (const std::exception& error) {
      log(LogLevel::error, error.what());
    }
  }
  for (const auto& stream : std::exchange(state_->streams, {})) stream->drop();
  state_->socket.reset();
}

void EventLoop::post(std::function<void()> work) { asio::post(state_->io, std::move(work)); }

void EventLoop::postAfter(std::chrono::milliseconds delay, std::function<void()> work) {
  const auto timer = std::make_shared<asio::steady_timer>(state_->io, delay);
  timer->async_wait([timer, work = std::move(work)](asio::error_code) { work(); });
}

}  // namespace includelens::protocol

#include "protocol/event_loop.hpp"

#include <array>
#include <deque>
#include <optional>
#include <set>
#include <utility>

#include <asio/io_context.hpp>
#include <asio/post.hpp>
#include <asio/signal_set.hpp>
#include <asio/steady_timer.hpp>

#include "protocol/log.hpp"
#include "protocol/transport/transport.hpp"

namespace includelens::protocol {
namespace {

using namespace std::chrono_literals;

/// Past this backlog, a client's input is left unread until it has caught up.
constexpr std::size_t congestedBytes = std::size_t{16} << 20;
/// How long a congested or closing connection may take nothing before it is dropped.
constexpr auto congestedPatience = 30s;
constexpr auto closingPatience = 5s;

class Stream : public Connection, public std::enable_shared_from_this<Stream> {
public:
  Stream(asio::io_context& io, std::unique_ptr<Channel> channel, std::function<void(Stream&)> onGone)
      : channel_(std::move(channel)), stall_(io), onGone_(std::move(onGone)) {}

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
    channel_->close();
    receiver->onClosed();
    onGone_(*this);
  }

private:
  void read() {
    channel_->readSome(chunk_, [self = shared_from_this()](std::size_t size) {
      if (!self->receiver_) return;
      if (size == 0) return self->endInput();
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
    // A script may end its input and then wait for its answers.
    channel_->whenPeerLeaves([self = shared_from_this()] { self->drop(); });
    receiver_->onEndOfInput();
  }

  void write() {
    channel_->writeSome(std::string_view(queue_.front()).substr(written_),
                        [self = shared_from_this()](std::size_t size) {
                          if (size == 0) return self->abandonOutput();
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

  std::unique_ptr<Channel> channel_;
  asio::steady_timer stall_;
  std::function<void(Stream&)> onGone_;
  std::shared_ptr<Receiver> receiver_;  ///< It is null once the stream is dropped.

  std::array<char, bytesPerRead> chunk_{};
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
  asio::signal_set signals{io};
  std::set<std::shared_ptr<Stream>> streams;
  std::unique_ptr<Listener> listener;
  Acceptor accept;

  void open(std::unique_ptr<Channel> channel) {
    const auto stream = std::make_shared<Stream>(io, std::move(channel), [this](Stream& gone) {
      streams.erase(gone.shared_from_this());
      if (!listener) io.stop();
    });
    streams.insert(stream);
    stream->start(accept(stream));
  }
};

EventLoop::EventLoop() : state_(std::make_unique<State>()) {
  for (const int signal : prepareServerSignals()) state_->signals.add(signal);
}

EventLoop::~EventLoop() = default;

void EventLoop::serveStdio(const Acceptor& accept) {
  state_->accept = accept;
  state_->open(openStandardStreams(state_->io));
}

void EventLoop::serveSocket(const std::string& path, Acceptor accept) {
  state_->accept = std::move(accept);
  state_->listener = listenOn(state_->io, path,
                              [this](std::unique_ptr<Channel> client) { state_->open(std::move(client)); });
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
  state_->listener.reset();
}

void EventLoop::post(std::function<void()> work) { asio::post(state_->io, std::move(work)); }

void EventLoop::postAfter(std::chrono::milliseconds delay, std::function<void()> work) {
  const auto timer = std::make_shared<asio::steady_timer>(state_->io, delay);
  timer->async_wait([timer, work = std::move(work)](asio::error_code) { work(); });
}

}  // namespace includelens::protocol

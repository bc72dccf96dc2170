#include "graph/support/platform/process.hpp"

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <limits>

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "graph/support/platform/files.hpp"
#include "graph/support/platform/posix/spawning.hpp"
#include "graph/support/platform/process_limits.hpp"
#include "graph/support/platform/termination.hpp"

extern char** environ;  // NOLINT(readability-redundant-declaration): only some systems declare it.

namespace includelens::platform {
namespace {

/// One of a child's standard streams.
struct ChildStream {
  int ours = -1;
  int theirs = -1;

  ChildStream() = default;
  ChildStream(const ChildStream&) = delete;
  ChildStream& operator=(const ChildStream&) = delete;
  ~ChildStream() {
    closeEnd(ours);
    closeEnd(theirs);
  }
  static void closeEnd(int& end) {
    if (end >= 0) close(end);
    end = -1;
  }
  /// Input goes through a socket, since that can be written to without the risk of SIGPIPE. Children start
  /// one at a time, so none can inherit the ends before they are marked.
  bool open(bool forInput) {
    int ends[2];
    if ((forInput ? socketpair(AF_UNIX, SOCK_STREAM, 0, ends) : pipe(ends)) != 0) return false;
    for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
    ours = ends[0];
    theirs = ends[1];
    return true;
  }
};

std::vector<char*> pointersTo(const std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  for (const std::string& string : strings) pointers.push_back(const_cast<char*>(string.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

class Child {
public:
  explicit Child(const ProcessRequest& request) : request_(request), unsent_(request.input) {}
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() { reap(); }

  ProcessResult run() {
    killer_.emplace([this] { result_.code = start(); }, [this] { killGroup(); });
    if (result_.code != 0) return result_;
    result_.end = pump();
    const int status = reap();
    if (result_.end == End::exited) {
      if (WIFSIGNALED(status)) result_.end = End::crashed;
      result_.code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
    }
    return std::move(result_);
  }

private:
  using End = ProcessResult::End;

  /// Returns an error number.
  int start() {
    if (request_.arguments.empty()) return EINVAL;
    for (int stream = 0; stream < 3; ++stream) {
      if (!streams_[stream].open(stream == STDIN_FILENO)) return errno;
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int stream = 0; stream < 3; ++stream) {
      posix_spawn_file_actions_adddup2(&actions, streams_[stream].theirs, stream);
    }
    closeOtherDescriptors(actions);
    if (!request_.directory.empty())
      posix_spawn_file_actions_addchdir_np(&actions, request_.directory.c_str());

    // A session of its own lets us kill all that it starts, and keeps it from our terminal.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes,
                             POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(&attributes, &signals);

    const int error =
        posix_spawn(&id_, request_.arguments[0].c_str(), &actions, &attributes,
                    pointersTo(request_.arguments).data(), pointersTo(request_.environment).data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    for (ChildStream& stream : streams_) ChildStream::closeEnd(stream.theirs);
    if (error != 0) id_ = 0;
    return error;
  }

  /// Feeds and drains the child until it ends or has to be ended.
  End pump() {
    constexpr int checkEveryMs = 25;
    const auto started = std::chrono::steady_clock::now();
    for (;;) {
      if (const std::optional<End> end = reasonToEnd(request_, started, received_)) return *end;
      if (unsent_.empty()) ChildStream::closeEnd(streams_[0].ours);

      // A process that the child left running may hold the streams open, so do not wait for them to close.
      const bool ended = hasEnded();
      const bool silent = streams_[1].ours < 0 && streams_[2].ours < 0;
      pollfd events[] = {
          {streams_[0].ours, POLLOUT, 0}, {streams_[1].ours, POLLIN, 0}, {streams_[2].ours, POLLIN, 0}};
      if (poll(events, 3, ended ? 0 : silent ? 1 : checkEveryMs) == 0 && ended) return End::exited;
      if (events[0].revents != 0) feed();
      if (events[1].revents != 0) drain(STDOUT_FILENO);
      if (events[2].revents != 0) drain(STDERR_FILENO);
    }
  }

  void feed() {
    const ssize_t count = send(streams_[0].ours, unsent_.data(), unsent_.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
    if (count >= 0) {
      unsent_.remove_prefix(static_cast<std::size_t>(count));
    } else if (errno != EAGAIN && errno != EINTR) {
      unsent_ = {};
    }
  }

  void drain(int stream) {
    char buffer[1 << 16];
    const ssize_t count = read(streams_[stream].ours, buffer, sizeof buffer);
    if (count <= 0) {
      if (count == 0 || errno != EINTR) ChildStream::closeEnd(streams_[stream].ours);
      return;
    }
    const std::string_view piece(buffer, static_cast<std::size_t>(count));
    received_ += piece.size();
    if (stream == STDERR_FILENO) {
      result_.errors += piece;
    } else if (request_.onOutput) {
      request_.onOutput(piece);
    } else {
      result_.output += piece;
    }
  }

  /// Leaves the child unreaped, so that its id cannot be reused before its group is killed.
  bool hasEnded() const {
    siginfo_t info{};
    return waitid(P_PID, static_cast<id_t>(id_), &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
  }

  void killGroup() const {
    if (id_ != 0) kill(-id_, SIGKILL);
  }

  int reap() {
    int status = 0;
    if (id_ == 0) return status;
    killGroup();
    killer_.reset();
    rusage usage{};
    while (wait4(id_, &status, 0, &usage) < 0 && errno == EINTR) {
    }
    for (const timeval& time : {usage.ru_utime, usage.ru_stime})
      result_.cpuTime += std::chrono::seconds(time.tv_sec) + std::chrono::microseconds(time.tv_usec);
    id_ = 0;
    return status;
  }

  const ProcessRequest& request_;
  std::string_view unsent_;
  std::array<ChildStream, 3> streams_;
  pid_t id_ = 0;
  std::optional<OnTermination> killer_;  ///< Ctrl-C does not reach the child's session.
  std::uint64_t received_ = 0;
  ProcessResult result_;
};

}  // namespace

ProcessResult runProcess(const ProcessRequest& request) { return Child(request).run(); }

std::optional<std::string> environmentVariable(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr) return std::nullopt;
  return value;
}

std::vector<std::string> wholeEnvironment() {
  std::vector<std::string> assignments;
  for (char** each = environ; *each != nullptr; ++each) assignments.emplace_back(*each);
  return assignments;
}

bool isExecutable(const std::string& path) {
  return statusOf(path).kind == FileKind::regular && access(path.c_str(), X_OK) == 0;
}

bool processExists(std::int64_t id) {
  if (id <= 0 || id > std::numeric_limits<pid_t>::max()) return false;
  return ::kill(static_cast<pid_t>(id), 0) == 0 || errno == EPERM;
}

}  // namespace includelens::platform

// All users share one space of pipe names. So a pipe admits only its owner, and a client checks whose it is.
#include <algorithm>
#include <array>

#include <asio/io_context.hpp>
#include <asio/post.hpp>
#include <asio/steady_timer.hpp>
#include <asio/windows/overlapped_ptr.hpp>
#include <asio/windows/stream_handle.hpp>
// These need the headers above.
#include <aclapi.h>

#include "protocol/log.hpp"
#include "protocol/transport/failures.hpp"
#include "protocol/transport/transport.hpp"

namespace includelens::protocol {
namespace {

using Pipe = asio::windows::stream_handle;
using OwnedHandle = std::unique_ptr<void, decltype(&CloseHandle)>;

[[noreturn]] void failWith(DWORD code, const std::string& what) {
  throw TransportError(what + ": " + std::system_category().message(static_cast<int>(code)));
}

/// A path that is no pipe's name stands for the pipe named after it, so that commands read as on Unix.
std::string pipeNameOf(const std::string& path) {
  const std::string prefix = R"(\\.\pipe\)";
  std::array<char, 256> buffer{};
  const DWORD size = GetFullPathNameA(path.c_str(), buffer.size(), buffer.data(), nullptr);
  std::string name = size < buffer.size() ? buffer.data() : "";
  if (name.starts_with(prefix)) return name;
  std::ranges::replace_if(name, [](char c) { return c == '\\' || c == ':'; }, '-');
  if (name.empty() || prefix.size() + name.size() >= buffer.size())
    throw TransportError("the socket path '" + path +
                         "' is too long for a pipe's name; choose a shorter one");
  return prefix + name;
}

class CurrentUser {
public:
  CurrentUser() {
    HANDLE token = nullptr;
    DWORD size = 0;
    const bool opened = OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token) != 0;
    const OwnedHandle closer(token, CloseHandle);
    if (!opened || GetTokenInformation(token, TokenUser, &user_, sizeof user_, &size) == 0)
      failWith(GetLastError(), "cannot tell who the user is");
  }
  CurrentUser(const CurrentUser&) = delete;
  CurrentUser& operator=(const CurrentUser&) = delete;

  PSID id() const { return user_.header.User.Sid; }

  bool owns(HANDLE pipe) const {
    PSID owner = nullptr;
    PSECURITY_DESCRIPTOR descriptor = nullptr;
    const DWORD status = GetSecurityInfo(pipe, SE_KERNEL_OBJECT, OWNER_SECURITY_INFORMATION, &owner, nullptr,
                                         nullptr, nullptr, &descriptor);
    const std::unique_ptr<void, decltype(&LocalFree)> freer(descriptor, LocalFree);
    return status == ERROR_SUCCESS && owner != nullptr && EqualSid(owner, id()) != 0;
  }

private:
  struct {
    TOKEN_USER header;
    std::array<char, SECURITY_MAX_SID_SIZE> storage;
  } user_{};
};

HANDLE createOwnersPipe(const std::string& name, DWORD flags) {
  constexpr DWORD bufferBytes = 64 << 10;
  const CurrentUser user;
  std::array<DWORD, 64> storage{};
  auto* const permissions = reinterpret_cast<ACL*>(storage.data());
  SECURITY_DESCRIPTOR descriptor{};
  if (InitializeAcl(permissions, sizeof storage, ACL_REVISION) == 0 ||
      AddAccessAllowedAce(permissions, ACL_REVISION, FILE_ALL_ACCESS, user.id()) == 0 ||
      InitializeSecurityDescriptor(&descriptor, SECURITY_DESCRIPTOR_REVISION) == 0 ||
      SetSecurityDescriptorOwner(&descriptor, user.id(), FALSE) == 0 ||
      SetSecurityDescriptorDacl(&descriptor, TRUE, permissions, FALSE) == 0) {
    return INVALID_HANDLE_VALUE;
  }
  SECURITY_ATTRIBUTES attributes{sizeof attributes, &descriptor, FALSE};
  return CreateNamedPipeA(name.c_str(), PIPE_ACCESS_DUPLEX | FILE_FLAG_OVERLAPPED | flags,
                          PIPE_TYPE_BYTE | PIPE_REJECT_REMOTE_CLIENTS, PIPE_UNLIMITED_INSTANCES, bufferBytes,
                          bufferBytes, 0, &attributes);
}

class PipeChannel final : public Channel {
public:
  explicit PipeChannel(Pipe pipe) : pipe_(std::move(pipe)) {}

  // A client's empty write is read as such, and is no end.
  void readSome(std::span<char> buffer, Done done) override {
    pipe_.async_read_some(asio::buffer(buffer.data(), buffer.size()),
                          [this, buffer, done = std::move(done)](asio::error_code error, std::size_t size) {
                            error || size != 0 ? done(size) : readSome(buffer, done);
                          });
  }

  void writeSome(std::string_view bytes, Done done) override {
    constexpr std::size_t maxBytes = 256 << 10;
    pipe_.async_write_some(asio::buffer(bytes.substr(0, maxBytes)),
                           [done = std::move(done)](asio::error_code, std::size_t size) { done(size); });
  }

  // A client cannot close one direction alone.
  void whenPeerLeaves(std::function<void()> handler) override {
    asio::post(pipe_.get_executor(), std::move(handler));
  }

  void close() override {
    asio::error_code ignored;
    ignored = pipe_.close(ignored);
  }

private:
  Pipe pipe_;
};

class PipeListener final : public Listener {
public:
  PipeListener(asio::io_context& io, const std::string& path, OnClient onClient)
      : io_(io), name_(pipeNameOf(path)), waiting_(io), retry_(io), onClient_(std::move(onClient)) {
    // Wine ignores the flag below.
    if (WaitNamedPipeA(name_.c_str(), 1) != 0) throwAnotherListens(path);
    HANDLE first = createOwnersPipe(name_, FILE_FLAG_FIRST_PIPE_INSTANCE);
    if (first == INVALID_HANDLE_VALUE && GetLastError() == ERROR_ACCESS_DENIED) throwAnotherListens(path);
    if (first == INVALID_HANDLE_VALUE) failWith(GetLastError(), "cannot listen on " + path);
    awaitClientOn(first);
  }

private:
  void awaitClientOn(HANDLE instance) {
    waiting_.assign(instance);
    asio::windows::overlapped_ptr request(io_, [this](asio::error_code error, std::size_t) {
      if (error != asio::error::operation_aborted) handOver();
    });
    if (ConnectNamedPipe(instance, request.get()) != 0 || GetLastError() == ERROR_IO_PENDING) {
      request.release();
    } else {
      request.complete({}, 0);  // A client has come already, and may even have left.
    }
  }

  /// The next instance is made first, so that the name is never free for another to take.
  void handOver() {
    HANDLE next = createOwnersPipe(name_, 0);
    if (next == INVALID_HANDLE_VALUE) {
      log(LogLevel::debug, "cannot make a pipe for the next client");
      retry_.expires_after(std::chrono::milliseconds(100));
      retry_.async_wait([this](asio::error_code cancelled) {
        if (!cancelled) handOver();
      });
      return;
    }
    auto client = std::make_unique<PipeChannel>(std::exchange(waiting_, Pipe(io_)));
    awaitClientOn(next);
    onClient_(std::move(client));
  }

  asio::io_context& io_;
  std::string name_;
  Pipe waiting_;
  asio::steady_timer retry_;
  OnClient onClient_;
};

class PipeConnection final : public BlockingConnection {
public:
  explicit PipeConnection(HANDLE pipe) : pipe_(pipe, CloseHandle) {}

  bool sendAll(std::string_view bytes) override {
    return transfer([&](OVERLAPPED* request) {
             return WriteFile(pipe_.get(), bytes.data(), static_cast<DWORD>(bytes.size()), nullptr, request);
           }) == bytes.size();
  }

  std::size_t receive(std::span<char> buffer) override {
    return transfer([&](OVERLAPPED* request) {
      return ReadFile(pipe_.get(), buffer.data(), static_cast<DWORD>(buffer.size()), nullptr, request);
    });
  }

private:
  template <class Start>
  std::size_t transfer(Start start) {
    const OwnedHandle event(CreateEventA(nullptr, TRUE, FALSE, nullptr), CloseHandle);
    OVERLAPPED request{};
    request.hEvent = event.get();
    DWORD size = 0;
    if (start(&request) == 0 && GetLastError() != ERROR_IO_PENDING) return 0;
    return GetOverlappedResult(pipe_.get(), &request, &size, TRUE) != 0 ? size : 0;
  }

  OwnedHandle pipe_;
};

}  // namespace

std::unique_ptr<Listener> listenOn(asio::io_context& io, const std::string& path,
                                   Listener::OnClient onClient) {
  return std::make_unique<PipeListener>(io, path, std::move(onClient));
}

std::unique_ptr<BlockingConnection> connectToDaemon(const std::string& path) {
  constexpr DWORD patienceMs = 5000;
  const std::string name = pipeNameOf(path);
  HANDLE pipe = nullptr;
  do {
    // The server may learn who we are, but not act as us.
    pipe = CreateFileA(name.c_str(), GENERIC_READ | GENERIC_WRITE, 0, nullptr, OPEN_EXISTING,
                       FILE_FLAG_OVERLAPPED | SECURITY_SQOS_PRESENT | SECURITY_IDENTIFICATION, nullptr);
  } while (pipe == INVALID_HANDLE_VALUE && GetLastError() == ERROR_PIPE_BUSY &&
           WaitNamedPipeA(name.c_str(), patienceMs) != 0);
  if (pipe == INVALID_HANDLE_VALUE && GetLastError() == ERROR_FILE_NOT_FOUND) throwNobodyListens(path);
  if (pipe == INVALID_HANDLE_VALUE) failWith(GetLastError(), "cannot connect to " + path);
  auto connection = std::make_unique<PipeConnection>(pipe);
  if (!CurrentUser().owns(pipe))
    throw TransportError("what listens on " + path + " is another user's; choose another path");
  return connection;
}

}  // namespace includelens::protocol

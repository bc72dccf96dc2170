#include "protocol/transport/posix/unix_socket.hpp"

#include <cerrno>
#include <system_error>

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "protocol/transport/failures.hpp"

namespace includelens::protocol {
namespace {

[[noreturn]] void failWith(int code, const std::string& what) {
  throw TransportError(what + ": " + std::generic_category().message(code));
}

Handle newSocket(int flags) {
  Handle handle(::socket(AF_UNIX, SOCK_STREAM, 0));
  if (handle.get() < 0) failWith(errno, "cannot make a socket");
  ::fcntl(handle.get(), F_SETFD, FD_CLOEXEC);
  ::fcntl(handle.get(), F_SETFL, flags);
  return handle;
}

sockaddr_un addressOf(const std::string& path) {
  sockaddr_un address{.sun_family = AF_UNIX};
  if (path.empty() || path.size() >= sizeof address.sun_path) {
    throw TransportError("the socket path '" + path + "' must have 1 to " +
                         std::to_string(sizeof address.sun_path - 1) + " bytes; choose a shorter one");
  }
  path.copy(address.sun_path, path.size());
  return address;
}

/// Returns zero, or the `errno` of the failure.
int tryToConnect(const Handle& socket, const std::string& path) {
  const sockaddr_un address = addressOf(path);
  return ::connect(socket.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0 ? 0
                                                                                                   : errno;
}

void removeIfStale(const std::string& path) {
  struct stat status{};
  if (::lstat(path.c_str(), &status) != 0) return;
  if (!S_ISSOCK(status.st_mode))
    throw TransportError(path + " exists and is not a socket; choose another path");
  const int refusal = tryToConnect(newSocket(O_NONBLOCK), path);
  if (refusal == 0 || refusal == EAGAIN) throwAnotherListens(path);
  if (refusal == ECONNREFUSED) ::unlink(path.c_str());
}

std::uint64_t inodeOf(const std::string& path) {
  struct stat status{};
  return ::lstat(path.c_str(), &status) == 0 ? status.st_ino : 0;
}

}  // namespace

Handle Handle::copyOf(int descriptor) {
  Handle copy(::fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1));
  if (copy.get() < 0) failWith(errno, "cannot use a stream");
  return copy;
}

Handle::~Handle() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

Handle connectTo(const std::string& path) {
  Handle socket = newSocket(0);
  const int refusal = tryToConnect(socket, path);
  if (refusal == ENOENT || refusal == ECONNREFUSED) throwNobodyListens(path);
  if (refusal != 0) failWith(refusal, "cannot connect to " + path);
  return socket;
}

SocketFile::SocketFile(std::string path) : path_(std::move(path)), handle_(newSocket(O_NONBLOCK)) {
  const sockaddr_un address = addressOf(path_);
  removeIfStale(path_);
  const mode_t usualMask = ::umask(S_IXUSR | S_IRWXG | S_IRWXO);
  const bool bound = ::bind(handle_.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0;
  ::umask(usualMask);
  if (!bound || ::listen(handle_.get(), SOMAXCONN) != 0) {
    const int code = errno;
    failWith(code, "cannot listen on " + path_);
  }
  inode_ = inodeOf(path_);
}

SocketFile::~SocketFile() {
  // If ours was deleted, the path may be another daemon's by now.
  if (inodeOf(path_) == inode_) ::unlink(path_.c_str());
}

std::optional<Handle> SocketFile::accept() const {
  Handle client(::accept(handle_.get(), nullptr, nullptr));
  if (client.get() >= 0 && ::fcntl(client.get(), F_SETFD, FD_CLOEXEC) == 0) return client;
  if (errno == EAGAIN) return std::nullopt;
  failWith(errno, "cannot accept a client");
}

}  // namespace includelens::protocol

// Opening Unix sockets. No descriptor made here is inherited by a child process.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

namespace includelens::protocol {

/// Owns a file descriptor.
class Handle {
public:
  explicit Handle(int descriptor) : descriptor_(descriptor) {}
  /// Throws TransportError.
  static Handle copyOf(int descriptor);
  Handle(Handle&& other) noexcept : descriptor_(other.release()) {}
  ~Handle();

  int get() const { return descriptor_; }
  int release() { return std::exchange(descriptor_, -1); }

private:
  int descriptor_;
};

/// Opens a blocking connection. Throws TransportError.
Handle connectTo(const std::string& path);

/// A listening socket that only its owner can open, removed with this object.
class SocketFile {
public:
  /// Replaces a socket on which nothing listens. Throws TransportError if a daemon does, or if the path holds
  /// anything else. It sets the umask for a moment, so no other thread may be making files.
  explicit SocketFile(std::string path);
  ~SocketFile();

  int descriptor() const { return handle_.get(); }
  /// Returns nothing if no client is waiting. Throws TransportError.
  std::optional<Handle> accept() const;

private:
  std::string path_;
  Handle handle_;
  std::uint64_t inode_ = 0;
};

}  // namespace includelens::protocol

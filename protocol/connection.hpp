// The sending and receiving sides of a transport. Both are used on the event loop's thread only.
#pragma once

#include <string_view>

#include "protocol/framing.hpp"

namespace includelens::protocol {

class Connection {
public:
  virtual ~Connection() = default;

  /// Queues one message and never blocks. Does nothing once closed.
  virtual void send(std::string_view body) = 0;
  /// Whether so much is waiting for the other side to read that no more should be produced.
  virtual bool isCongested() const = 0;
  /// Closes once what is queued has been written, or the other side has stopped reading.
  virtual void close() = 0;
};

/// Its connection keeps it alive until `onClosed`.
class Receiver {
public:
  virtual ~Receiver() = default;

  virtual void onFrame(const Frame& frame) = 0;
  /// The other side will send no more, but may still be reading.
  virtual void onEndOfInput() = 0;
  virtual void onCongestionCleared() = 0;
  virtual void onClosed() = 0;
};

}  // namespace includelens::protocol

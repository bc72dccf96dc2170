// How long work is spread over cores, cancelled and reported.
#pragma once

#include <cstddef>
#include <exception>
#include <functional>
#include <stop_token>
#include <string_view>

namespace includelens {

/// Unwinds a task whose result nobody wants any more.
class Cancelled : public std::exception {
public:
  const char* what() const noexcept override { return "cancelled"; }
};

struct TaskControl {
  unsigned jobs = 0;  ///< 0 means every core.
  std::stop_token stop;
  /// This optional callback is called from any thread, but by one at a time.
  std::function<void(std::string_view activity, std::size_t done, std::size_t total)> progress;

  void throwIfCancelled() const {
    if (stop.stop_requested()) throw Cancelled();
  }
  /// How many workers `parallelFor` uses for `items`; at least one.
  unsigned workersFor(std::size_t items) const;
};

/// Calls `body` for each item below `items`, starting them in order. The first exception ends the loop and is
/// rethrown. An empty `activity` reports no progress. A worker takes `runLength` items in a row.
void parallelFor(const TaskControl& control, std::string_view activity, std::size_t items,
                 const std::function<void(std::size_t item, unsigned worker)>& body,
                 std::size_t runLength = 1);

}  // namespace includelens

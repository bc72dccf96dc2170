#pragma once

#include <chrono>

#include "graph/support/task.hpp"

namespace includelens {

/// Shows long work on one line of stderr, if that is a terminal, and erases it when the work ends.
class ProgressLine {
public:
  ProgressLine() = default;
  ~ProgressLine() { erase(); }
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;

  /// The result must not outlive this object.
  TaskControl control();

private:
  using Clock = std::chrono::steady_clock;
  void report(std::string_view activity, std::size_t done, std::size_t total);
  void erase();

  /// The first report is delayed, so that a quick command shows nothing.
  Clock::time_point next_ = Clock::now() + std::chrono::milliseconds(300);
  bool shown_ = false;
};

}  // namespace includelens

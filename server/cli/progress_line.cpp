#include "server/cli/progress_line.hpp"

#include <utility>

#include <fmt/format.h>

#include "graph/support/platform/terminal.hpp"
#include "server/present/wording.hpp"

namespace includelens {

TaskControl ProgressLine::control() {
  if (!platform::isCapableTerminal(stderr)) return {};
  return {.progress = std::bind_front(&ProgressLine::report, this)};
}

void ProgressLine::report(std::string_view activity, std::size_t done, std::size_t total) {
  if (done >= total) {
    erase();
  } else if (const Clock::time_point now = Clock::now(); now >= next_) {
    constexpr std::chrono::milliseconds redrawInterval(100);
    next_ = now + redrawInterval;
    shown_ = true;
    std::fputs(
        fmt::format("\r{}: {} of {}\x1b[K", activity, groupedDigits(done), groupedDigits(total)).c_str(),
        stderr);
  }
}

void ProgressLine::erase() {
  if (std::exchange(shown_, false)) std::fputs("\r\x1b[K", stderr);
}

}  // namespace includelens

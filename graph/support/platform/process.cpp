#include "graph/support/platform/process.hpp"

#include <algorithm>
#include <atomic>
#include <system_error>

#include <fmt/format.h>

#include "graph/support/platform/process_limits.hpp"

namespace includelens::platform {
namespace {

std::atomic<bool> processesCancelled = false;

/// The line that best says why a program failed.
std::string_view firstErrorLine(std::string_view errors) {
  const std::size_t word = errors.find("error:");
  if (word != std::string_view::npos) errors.remove_prefix(errors.rfind('\n', word) + 1);
  return errors.substr(0, std::min<std::size_t>(errors.find_first_of("\r\n"), 400));
}

}  // namespace

std::string ProcessResult::failure() const {
  switch (end) {
    case End::exited:
      if (errors.empty()) return "exited with status " + std::to_string(code);
      return "failed: " + std::string(firstErrorLine(errors));
    case End::crashed:
      // The codes of Windows's exceptions have the top bit set.
      return code < 0 ? fmt::format("crashed with exception {:#X}", static_cast<unsigned>(code))
                      : fmt::format("crashed with signal {}", code);
    case End::timedOut:
      return "did not finish in time";
    case End::flooded:
      return "wrote too much output";
    case End::cancelled:
      return "was cancelled";
    case End::notStarted:
      break;
  }
  return "could not be started: " + std::system_category().message(code);
}

void cancelAllProcesses() { processesCancelled = true; }

std::optional<ProcessResult::End> reasonToEnd(const ProcessRequest& request,
                                              std::chrono::steady_clock::time_point started,
                                              std::uint64_t receivedBytes) {
  using enum ProcessResult::End;
  if (request.stop.stop_requested() || processesCancelled) return cancelled;
  if (receivedBytes > request.maxBytes) return flooded;
  if (std::chrono::steady_clock::now() > started + request.timeLimit) return timedOut;
  return std::nullopt;
}

}  // namespace includelens::platform

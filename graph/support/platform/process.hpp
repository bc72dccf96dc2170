// Runs other programs without a shell or any of our streams, and with limits on time and output.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "graph/support/words.hpp"

namespace includelens::platform {

struct ProcessRequest {
  std::vector<std::string> arguments;    ///< The first is the program's absolute path.
  std::vector<std::string> environment;  ///< `NAME=value`. Nothing else is inherited.
  std::string directory;
  std::string input;
  std::chrono::milliseconds timeLimit = std::chrono::seconds(10);
  std::uint64_t maxBytes = 16 << 20;  ///< The limit for stdout and stderr together.
  /// If set, it is given the output piece by piece, and the result holds none.
  std::function<void(std::string_view)> onOutput;
  std::stop_token stop;
  /// If the program takes `@file`, how that is quoted. It carries a command that is too long for the system.
  std::optional<Quoting> responseFileQuoting;
};

struct ProcessResult {
  enum class End : std::uint8_t { exited, crashed, timedOut, flooded, cancelled, notStarted };
  End end = End::notStarted;
  int code = 0;  ///< The exit status, the signal, or the reason for not starting.
  std::string output;
  std::string errors;
  std::chrono::microseconds cpuTime{};  ///< It includes that of the processes which the program waited for.

  bool succeeded() const { return end == End::exited && code == 0; }
  /// Describes the failure as a phrase to follow the program's name, such as "did not finish in time".
  std::string failure() const;
};

/// Returns once the program and all that it started have ended or been killed. Any thread may call it.
ProcessResult runProcess(const ProcessRequest& request);
/// Cancels every run, now and later, so that a hung compiler cannot hold up the program's exit.
void cancelAllProcesses();

std::optional<std::string> environmentVariable(const char* name);
/// Every variable of this process, as `NAME=value`.
std::vector<std::string> wholeEnvironment();
bool isExecutable(const std::string& path);

/// The cores that this process may run on, which in a container can be far fewer than the machine has.
unsigned usableCores();

/// Whether a process with this id exists, whoever owns it.
bool processExists(std::int64_t id);

}  // namespace includelens::platform

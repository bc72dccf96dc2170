// Removes child processes and temporary folders when a signal ends the program.
#pragma once

#include <functional>
#include <list>

namespace includelens::platform {

/// From now on a request to end the program, such as Ctrl-C, calls `runTerminationActions` and then ends it
/// as it would have. Call it before any other thread starts.
void cleanUpOnTermination();
/// Runs every `OnTermination`, newest first. The program must end afterwards.
void runTerminationActions();

/// An action to run if the program is terminated while this lives. It runs on another thread, and from then
/// on no `OnTermination` can be made or destroyed: its owner blocks.
class OnTermination {
public:
  /// Calls `begin`, which makes what `action` removes. No signal can come between the two.
  OnTermination(const std::function<void()>& begin, std::function<void()> action);
  ~OnTermination();
  OnTermination(const OnTermination&) = delete;
  OnTermination& operator=(const OnTermination&) = delete;

private:
  std::list<std::function<void()>>::iterator place_;
};

}  // namespace includelens::platform

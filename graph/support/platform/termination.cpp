#include "graph/support/platform/termination.hpp"

#include <csignal>
#include <mutex>
#include <thread>

#include <pthread.h>

namespace includelens::platform {
namespace {

struct TerminationActions {
  std::mutex mutex;
  std::list<std::function<void()>> newestFirst;
};

/// The list is never destroyed, since a signal may come while the program exits.
TerminationActions& terminationActions() {
  static auto* const actions = new TerminationActions;
  return *actions;
}

void awaitTermination(sigset_t signals) {
  int received = 0;
  if (sigwait(&signals, &received) != 0) return;
  const std::scoped_lock lock(terminationActions().mutex);
  for (const auto& action : terminationActions().newestFirst) action();
  pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
  std::raise(received);
}

}  // namespace

void cleanUpOnTermination() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    // A signal that is ignored, as under nohup, stays ignored.
    struct sigaction current{};
    if (sigaction(number, nullptr, &current) == 0 && current.sa_handler == SIG_DFL)
      sigaddset(&signals, number);
  }
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  std::thread(awaitTermination, signals).detach();
}

OnTermination::OnTermination(const std::function<void()>& begin, std::function<void()> action) {
  TerminationActions& actions = terminationActions();
  const std::scoped_lock lock(actions.mutex);
  begin();
  place_ = actions.newestFirst.insert(actions.newestFirst.begin(), std::move(action));
}

OnTermination::~OnTermination() {
  TerminationActions& actions = terminationActions();
  const std::scoped_lock lock(actions.mutex);
  actions.newestFirst.erase(place_);
}

}  // namespace includelens::platform

#include <csignal>
#include <thread>

#include <pthread.h>

#include "graph/support/platform/termination.hpp"

namespace includelens::platform {
namespace {

void awaitTermination(sigset_t signals) {
  int received = 0;
  if (sigwait(&signals, &received) != 0) return;
  runTerminationActions();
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

}  // namespace includelens::platform

#include "graph/support/platform/termination.hpp"

#include <mutex>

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

}  // namespace

void runTerminationActions() {
  terminationActions().mutex.lock();
  for (const auto& action : terminationActions().newestFirst) action();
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

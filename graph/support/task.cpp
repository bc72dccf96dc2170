#include "graph/support/task.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <thread>
#include <vector>

#include "graph/support/platform/process.hpp"

namespace includelens {

unsigned TaskControl::workersFor(std::size_t items) const {
  constexpr std::size_t maxWorkers = 256;
  const std::size_t wanted = jobs != 0 ? jobs : platform::usableCores();
  return static_cast<unsigned>(std::clamp<std::size_t>(std::min(wanted, items), 1, maxWorkers));
}

void parallelFor(const TaskControl& control, std::string_view activity, std::size_t items,
                 const std::function<void(std::size_t, unsigned)>& body, std::size_t runLength) {
  std::atomic<std::size_t> next = 0;
  std::mutex mutex;  // Guards `done`, `failure` and the progress callback.
  std::size_t done = 0;
  std::exception_ptr failure;
  const bool reports = control.progress && !activity.empty();

  const auto run = [&](std::size_t item, unsigned worker) {
    control.throwIfCancelled();
    body(item, worker);
    if (!reports) return;
    const std::scoped_lock lock(mutex);
    control.progress(activity, ++done, items);
  };
  const auto work = [&](unsigned worker) {
    try {
      for (std::size_t first = 0; (first = next.fetch_add(runLength)) < items;) {
        for (std::size_t item = first; item < std::min(first + runLength, items); ++item) run(item, worker);
      }
    } catch (...) {
      next = items;
      const std::scoped_lock lock(mutex);
      if (!failure) failure = std::current_exception();
    }
  };
  {
    std::vector<std::jthread> helpers;
    const unsigned workers = control.workersFor(items);
    for (unsigned worker = 1; worker < workers; ++worker) helpers.emplace_back(work, worker);
    work(0);
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace includelens

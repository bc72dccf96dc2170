// A thread that runs jobs in turn. Any thread may post to it.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

namespace includelens {

class JobQueue {
public:
  using Job = std::function<void(const std::stop_token&)>;

  /// Does nothing if a job with this key is still waiting, so that no key can crowd out another.
  void post(std::uint64_t key, Job job);

private:
  /// Returns an empty job once the queue is being destroyed.
  Job take(const std::stop_token& stop);

  std::mutex mutex_;
  std::condition_variable_any posted_;
  std::deque<std::pair<std::uint64_t, Job>> waiting_;
  // It comes last, so that it starts after the other members and ends before them.
  std::jthread thread_{[this](const std::stop_token& stop) {
    while (const Job job = take(stop)) job(stop);
  }};
};

}  // namespace includelens

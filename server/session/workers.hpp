// A thread for each slow job. A fixed pool would let a few long jobs of one client hold up all the others.
#pragma once

#include <atomic>
#include <functional>
#include <list>
#include <thread>

namespace includelens {

/// Only one thread may use it. Its destructor waits for the jobs, so cancel them first.
class Workers {
public:
  /// `job` must not throw.
  void run(std::function<void()> job) {
    workers_.remove_if([](const Worker& worker) { return worker.done.load(); });
    Worker& worker = workers_.emplace_back();
    worker.thread = std::jthread([&worker, job = std::move(job)]() mutable {
      job();
      job = nullptr;
      worker.done = true;
    });
  }

private:
  struct Worker {
    std::atomic<bool> done = false;
    std::jthread thread;
  };
  std::list<Worker> workers_;
};

}  // namespace includelens

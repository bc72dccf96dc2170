#include "server/workspace/job_queue.hpp"

#include <algorithm>

namespace includelens {

void JobQueue::post(std::uint64_t key, Job job) {
  const std::scoped_lock lock(mutex_);
  if (std::ranges::any_of(waiting_, [key](const auto& entry) { return entry.first == key; })) return;
  waiting_.emplace_back(key, std::move(job));
  posted_.notify_one();
}

JobQueue::Job JobQueue::take(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  posted_.wait(lock, stop, [this] { return !waiting_.empty(); });
  if (stop.stop_requested()) return {};
  Job job = std::move(waiting_.front().second);
  waiting_.pop_front();
  return job;
}

}  // namespace includelens

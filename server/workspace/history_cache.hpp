// The project's recent history, for figures that mention it but must not wait for it.
#pragma once

#include <chrono>
#include <memory>
#include <mutex>

#include "graph/git/change_history.hpp"

namespace includelens {

/// Any thread may use it.
class HistoryCache {
public:
  /// Returns true at first and then once in a while. The caller is to read the history, and `store` it.
  bool claimRefresh() {
    constexpr std::chrono::minutes lifetime(30);
    const auto now = std::chrono::steady_clock::now();
    const std::scoped_lock lock(mutex_);
    if (now < nextRefresh_) return false;
    nextRefresh_ = now + lifetime;
    return true;
  }
  void store(ChangeHistory history) {
    const std::scoped_lock lock(mutex_);
    history_ = std::make_shared<const ChangeHistory>(std::move(history));
  }
  /// Returns what was last stored, or null.
  std::shared_ptr<const ChangeHistory> peek() const {
    const std::scoped_lock lock(mutex_);
    return history_;
  }

private:
  mutable std::mutex mutex_;
  std::shared_ptr<const ChangeHistory> history_;
  std::chrono::steady_clock::time_point nextRefresh_;
};

}  // namespace includelens

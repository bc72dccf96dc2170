#pragma once

#include <atomic>
#include <memory>
#include <mutex>

namespace includelens {

/// A value that the first thread to need it computes. If that throws, the next one tries again, which
/// `std::call_once` does not manage on every platform.
template <class Value>
class Lazy {
public:
  template <class Compute>
  const std::shared_ptr<const Value>& get(Compute compute) const {
    if (!ready_) {
      const std::scoped_lock lock(mutex_);
      if (!ready_) {
        value_ = compute();
        ready_ = true;
      }
    }
    return value_;
  }
  /// Returns null unless the value has been computed. Never waits.
  std::shared_ptr<const Value> peek() const { return ready_ ? value_ : nullptr; }
  /// Call this only before other threads can see the object.
  void set(std::shared_ptr<const Value> value) {
    ready_ = value != nullptr;
    value_ = std::move(value);
  }

private:
  mutable std::mutex mutex_;
  mutable std::atomic<bool> ready_ = false;
  mutable std::shared_ptr<const Value> value_;
};

}  // namespace includelens

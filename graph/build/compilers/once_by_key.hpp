#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>

#include "graph/support/lazy.hpp"

namespace includelens {

/// Makes each key's value once. Threads that want the same key wait; those that want another do not.
template <typename Value>
class OnceByKey {
public:
  template <typename Make>
  const std::shared_ptr<const Value>& get(const std::string& key, Make make) {
    std::unique_lock lock(mutex_);
    const Lazy<Value>& slot = slots_[key];
    lock.unlock();
    return slot.get(make);
  }

private:
  std::mutex mutex_;
  std::unordered_map<std::string, Lazy<Value>> slots_;
};

}  // namespace includelens

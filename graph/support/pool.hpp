#pragma once

#include <mutex>
#include <set>

namespace includelens {

/// Keeps one copy of each distinct value, for as long as it lives. Any thread may use it.
template <class Value>
class Pool {
public:
  const Value& keep(const Value& value) {
    const std::scoped_lock lock(mutex_);
    return *values_.insert(value).first;
  }

private:
  std::mutex mutex_;
  std::set<Value> values_;
};

}  // namespace includelens

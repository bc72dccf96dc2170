// The project's recent history, for answers that mention it but must not fail or wait without it.
#pragma once

#include <chrono>
#include <memory>
#include <mutex>

#include "graph/git/change_history.hpp"

namespace includelens {

/// Any thread may use it.
class HistoryCache {
public:
  /// Reads the history anew. The result is empty if git cannot give one.
  std::shared_ptr<const ChangeHistory> load(const std::string& root,
                                            const std::vector<std::string>& untrustedFolders,
                                            std::stop_token stop);
  /// Returns what was last loaded, or null.
  std::shared_ptr<const ChangeHistory> peek() const;
  /// Returns true at first and then once in a while. The caller is to call `load`.
  bool claimRefresh();

private:
  mutable std::mutex mutex_;
  std::shared_ptr<const ChangeHistory> history_;
  std::chrono::steady_clock::time_point nextRefresh_;
};

}  // namespace includelens

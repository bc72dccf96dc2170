#include "graph/git/history_cache.hpp"

#include "graph/support/input_error.hpp"

namespace includelens {

std::shared_ptr<const ChangeHistory> HistoryCache::load(const std::string& root,
                                                        const std::vector<std::string>& untrustedFolders,
                                                        std::stop_token stop) {
  auto history = std::make_shared<ChangeHistory>();
  try {
    if (!root.empty())
      *history = readChangeHistory(GitRepository(root, untrustedFolders, std::move(stop)), {});
  } catch (const InputError&) {
    *history = {};  // Many projects have no repository, and `hotspots` gives the cause to those who ask.
  }
  const std::scoped_lock lock(mutex_);
  return history_ = std::move(history);
}

std::shared_ptr<const ChangeHistory> HistoryCache::peek() const {
  const std::scoped_lock lock(mutex_);
  return history_;
}

bool HistoryCache::claimRefresh() {
  const auto now = std::chrono::steady_clock::now();
  const std::scoped_lock lock(mutex_);
  if (now < nextRefresh_) return false;
  nextRefresh_ = now + std::chrono::minutes(30);
  return true;
}

}  // namespace includelens

// Results that outlast the run, in the user's cache folder. Any thread and any number of programs may use it
// at once. It is only ever a shortcut: an entry that is damaged, or that cannot be written, is a miss.
#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace includelens {

class KeptResults {
public:
  KeptResults();
  ~KeptResults();
  KeptResults(const KeptResults&) = delete;
  KeptResults& operator=(const KeptResults&) = delete;

  /// A key must be fit for a file's name.
  std::optional<std::string> find(const std::string& key) const;
  void keep(const std::string& key, std::string_view result);

private:
  /// Removes the entries that were used longest ago, until the rest are within the limit.
  void trim() const;

  std::string folder_;  ///< It is empty if the user has no cache folder.
  std::atomic<std::uint64_t> bytesSinceTrim_ = 0;
};

}  // namespace includelens

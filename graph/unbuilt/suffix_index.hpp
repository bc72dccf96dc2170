#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace includelens {

/// Finds paths by their last components. The paths must outlive it.
class SuffixIndex {
public:
  SuffixIndex() = default;
  explicit SuffixIndex(std::span<const std::string> paths);

  /// Returns the matching paths, sorted.
  std::vector<std::string_view> endingIn(std::string_view suffix) const;
  /// Returns the matching paths in no order, without looking at each.
  std::span<const std::string_view> unsortedEndingIn(std::string_view suffix) const;

private:
  /// They are sorted by the hash of their base name, and then from their last character backwards.
  std::vector<std::string_view> paths_;
  std::vector<std::size_t> hashes_;
};

}  // namespace includelens

#include "graph/unbuilt/suffix_index.hpp"

#include <algorithm>
#include <utility>

#include "graph/support/paths.hpp"

namespace includelens {
namespace {

/// A slash comes first, so that the paths which end in `/a.h` follow `a.h` with no `data.h` among them.
bool precedesBackwards(std::string_view left, std::string_view right) {
  const auto [ofLeft, ofRight] = std::mismatch(left.rbegin(), left.rend(), right.rbegin(), right.rend());
  if (ofLeft == left.rend() || ofRight == right.rend()) return ofRight != right.rend();
  return std::pair(*ofLeft != '/', *ofLeft) < std::pair(*ofRight != '/', *ofRight);
}

std::size_t hashOfBaseName(std::string_view path) { return std::hash<std::string_view>()(baseNameOf(path)); }

}  // namespace

SuffixIndex::SuffixIndex(std::span<const std::string> paths) {
  std::vector<std::pair<std::size_t, std::string_view>> hashed;
  hashed.reserve(paths.size());
  for (const std::string& path : paths) hashed.emplace_back(hashOfBaseName(path), path);
  std::ranges::sort(hashed, [](const auto& left, const auto& right) {
    return left.first != right.first ? left.first < right.first
                                     : precedesBackwards(left.second, right.second);
  });
  for (const auto& [hash, path] : hashed) {
    hashes_.push_back(hash);
    paths_.push_back(path);
  }
}

std::span<const std::string_view> SuffixIndex::unsortedEndingIn(std::string_view suffix) const {
  const auto hashed = std::ranges::equal_range(hashes_, hashOfBaseName(suffix));
  const std::span namesakes = std::span(paths_).subspan(hashed.begin() - hashes_.begin(), hashed.size());
  const auto first = std::ranges::lower_bound(namesakes, suffix, precedesBackwards);
  return {first, std::partition_point(first, namesakes.end(),
                                      [&](std::string_view path) { return hasPathSuffix(path, suffix); })};
}

std::vector<std::string_view> SuffixIndex::endingIn(std::string_view suffix) const {
  const std::span<const std::string_view> matches = unsortedEndingIn(suffix);
  std::vector<std::string_view> found(matches.begin(), matches.end());
  std::ranges::sort(found);
  return found;
}

}  // namespace includelens

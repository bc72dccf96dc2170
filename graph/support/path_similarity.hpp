#pragma once

#include <compare>
#include <string_view>

namespace includelens {

/// How close a unit's source is to a file, judged by their paths alone. Greater is closer.
struct PathSimilarity {
  bool sameFile = false;
  bool sameStem = false;  ///< True for `a.cpp` and `a.h`.
  std::size_t sharedFolderLength = 0;

  auto operator<=>(const PathSimilarity&) const = default;
};

PathSimilarity pathSimilarity(std::string_view source, std::string_view file);

/// The length of the longest folder, with its slash, that holds both paths.
std::size_t sharedFolderLength(std::string_view left, std::string_view right);

}  // namespace includelens

// How near two files are, judged by their paths alone.
#pragma once

#include <compare>
#include <string_view>

namespace includelens {

/// How well a unit's source suits a file. Greater is better.
struct PathSimilarity {
  bool sameFile = false;
  bool sameStem = false;  ///< As `a.cpp` and `a.h` have.
  std::size_t sharedFolderLength = 0;

  auto operator<=>(const PathSimilarity&) const = default;
};

PathSimilarity pathSimilarity(std::string_view source, std::string_view file);

/// The length of the longest folder, with its slash, that holds both paths.
std::size_t sharedFolderLength(std::string_view left, std::string_view right);

}  // namespace includelens

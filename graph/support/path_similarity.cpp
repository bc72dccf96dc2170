#include "graph/support/path_similarity.hpp"

#include <algorithm>
#include <cstring>

namespace includelens {
namespace {

std::string_view withoutExtension(std::string_view path) {
  std::size_t end = path.size();
  while (end > 0 && path[end - 1] != '.' && path[end - 1] != '/') --end;
  return end > 0 && path[end - 1] == '.' ? path.substr(0, end - 1) : path;
}

// Compares from the end, where unrelated paths differ at once. A header can have thousands of includers.
bool haveSameStem(std::string_view left, std::string_view right) {
  left = withoutExtension(left);
  right = withoutExtension(right);
  for (; !left.empty() && !right.empty() && left.back() == right.back();
       left.remove_suffix(1), right.remove_suffix(1)) {
    if (left.back() == '/') return true;
  }
  return false;
}

}  // namespace

std::size_t sharedFolderLength(std::string_view left, std::string_view right) {
  constexpr std::size_t stride = 8;
  const std::size_t most = std::min(left.size(), right.size());
  std::size_t shared = 0;
  while (shared + stride <= most && std::memcmp(&left[shared], &right[shared], stride) == 0) shared += stride;
  while (shared < most && left[shared] == right[shared]) ++shared;
  return left.substr(0, shared).rfind('/') + 1;
}

PathSimilarity pathSimilarity(std::string_view source, std::string_view file) {
  return {source == file, haveSameStem(source, file), sharedFolderLength(source, file)};
}

}  // namespace includelens

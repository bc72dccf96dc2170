#include "graph/unbuilt/git/git_files.hpp"

#include <algorithm>

#include "graph/support/encoding.hpp"
#include "graph/support/input_error.hpp"

namespace includelens {

std::string GitFiles::text(const std::string& path) {
  constexpr std::uint64_t maxBytes = 1 << 20;
  std::string text = bytes(path, maxBytes);
  decodeText(text);
  return text;
}

std::string GitFiles::bytes(const std::string& path, std::uint64_t maxBytes) {
  const FileStatus status = disk_.statusOf(path);
  if (status.kind == FileKind::other) return {};  // Users turn a file off by naming /dev/null.
  stamps_.emplace(path, status.stamp);
  if (status.kind != FileKind::regular) return {};
  try {
    std::string bytes;
    disk_.readFileInto(path, maxBytes, bytes);
    return bytes;
  } catch (const InputError&) {
    return {};
  }
}

bool GitFiles::haveChanged() const {
  return std::ranges::any_of(
      stamps_, [&](const auto& file) { return disk_.statusOf(file.first).stamp != file.second; });
}

}  // namespace includelens

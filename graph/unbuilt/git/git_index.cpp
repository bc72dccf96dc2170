#include "graph/unbuilt/git/git_index.hpp"

#include <fmt/format.h>

#include "graph/model/file_kinds.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/sorted.hpp"

namespace includelens {
namespace {

constexpr std::uint64_t maxGitIndexBytes = 1 << 30;
constexpr std::size_t maxTrackedPathBytes = 4096;

/// Reading past the end gives nothing, and sets `failed`.
struct IndexCursor {
  std::string_view rest;
  bool failed = false;

  std::string_view take(std::size_t count) {
    failed = failed || count > rest.size();
    const std::string_view taken = failed ? "" : rest.substr(0, count);
    rest.remove_prefix(taken.size());
    return taken;
  }
  std::uint64_t number(std::size_t bytes) {
    std::uint64_t value = 0;
    for (const unsigned char byte : take(bytes)) value = value << 8 | byte;
    return value;
  }
  /// Git adds one for each byte that follows, so that no number has two spellings.
  std::uint64_t variableNumber() {
    std::uint64_t byte = number(1);
    std::uint64_t value = byte & 0x7f;
    while ((byte & 0x80) != 0) {
      byte = number(1);
      value = (value + 1) << 7 | (byte & 0x7f);
    }
    return value;
  }
};

struct GitIndex {
  std::size_t entryCount = 0;
  std::vector<std::pair<std::size_t, std::string>> code;  ///< Each path comes with its entry's position.
  std::string link;                                       ///< Only a split index has this extension.
};

GitIndex parseGitIndex(std::string_view bytes, std::size_t idBytes) {
  constexpr std::uint64_t hasMoreFlags = 0x4000;
  constexpr std::uint64_t submoduleMode = 0160000;
  IndexCursor in{bytes};
  GitIndex index;
  const bool isIndex = in.take(4) == "DIRC";
  const std::uint64_t version = in.number(4);
  if (!isIndex || version < 2 || version > 4) return index;
  std::string path;
  for (const std::uint64_t count = in.number(4); index.entryCount < count; ++index.entryCount) {
    const std::size_t before = in.rest.size();
    in.take(24);  // Two times, the device and the inode.
    const std::uint64_t mode = in.number(4);
    in.take(12 + idBytes);  // The user, the group, the size and the id.
    if ((in.number(2) & hasMoreFlags) != 0) in.take(2);
    // Version 4 says how much of the previous path to drop, and has no padding.
    const std::uint64_t dropped = version == 4 ? in.variableNumber() : path.size();
    path.resize(path.size() - std::min<std::uint64_t>(dropped, path.size()));
    path += in.take(in.rest.find('\0'));
    in.take(version == 4 ? 1 : 8 - (before - in.rest.size()) % 8);
    if (in.failed || path.size() > maxTrackedPathBytes) return index;
    // Whether a name without an extension is code depends on the folders above the repository too.
    if (mode == submoduleMode || (!path.empty() && extensionOf(path).empty()) || looksLikeCode(path))
      index.code.emplace_back(index.entryCount, path);
  }
  while (!in.failed && in.rest.size() > idBytes) {
    const std::string_view name = in.take(4);
    const std::string_view data = in.take(in.number(4));
    if (name == "link") index.link = data;
  }
  return index;
}

/// Expands the first `count` bits of an EWAH bitmap. Each marker word has a bit, the number of words that
/// repeat it, and the number of literal words that follow.
std::vector<bool> expandBitmap(IndexCursor in, std::size_t count) {
  std::vector<bool> bits;
  in.take(4);
  IndexCursor words{in.take(in.number(4) * 8)};
  while (!words.rest.empty() && bits.size() < count) {
    const std::uint64_t marker = words.number(8);
    bits.insert(bits.end(), std::min<std::uint64_t>((marker >> 1 & 0xffffffff) * 64, count),
                (marker & 1) != 0);
    for (std::uint64_t left = marker >> 33; left > 0 && !words.rest.empty(); --left) {
      const std::uint64_t word = words.number(8);
      for (int bit = 0; bit < 64; ++bit) bits.push_back((word >> bit & 1) != 0);
    }
  }
  bits.resize(count);
  return bits;
}

}  // namespace

std::vector<std::string> trackedCodeOf(GitFiles& files, const std::string& gitFolder, std::size_t idBytes) {
  const auto read = [&](const std::string& name) {
    return parseGitIndex(files.bytes(joinPath(gitFolder, name), maxGitIndexBytes), idBytes);
  };
  GitIndex own = read("index");
  std::vector<std::string> paths;
  for (auto& [position, path] : own.code) paths.push_back(std::move(path));
  if (!own.link.empty()) {
    // A split index names the shared one that it adds to, and then marks the entries that it deletes.
    IndexCursor link{own.link};
    std::string name = "sharedindex.";
    for (const unsigned char byte : link.take(idBytes)) name += fmt::format("{:02x}", byte);
    GitIndex shared = read(name);
    const std::vector<bool> deleted = expandBitmap(link, shared.entryCount);
    for (auto& [position, path] : shared.code) {
      if (!deleted[position]) paths.push_back(std::move(path));
    }
  }
  if (!std::ranges::is_sorted(paths)) sortUnique(paths);
  return paths;
}

}  // namespace includelens

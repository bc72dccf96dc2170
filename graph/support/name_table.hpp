// Interns text as small dense ids, so that the hot loops index arrays and compare integers.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace includelens {

using NameId = std::uint32_t;
constexpr NameId noName = ~NameId{0};

/// Safe to use from any thread. Nothing is ever removed, so ids and views stay valid.
class NameTable {
public:
  /// The names in `first` get the ids 0, 1, 2 and so on.
  explicit NameTable(std::span<const std::string_view> first = {});
  ~NameTable();

  NameId intern(std::string_view text);
  std::optional<NameId> find(std::string_view text) const;
  const std::string& text(NameId id) const { return chunks_[id / chunkSize].load()[id % chunkSize]; }

private:
  static constexpr std::size_t chunkSize = 4096;
  static constexpr std::size_t shardCount = 64;
  struct Shard;
  std::string& placeFor(NameId id);

  std::unique_ptr<Shard[]> shards_;
  std::atomic<NameId> count_ = 0;
  /// Chunks never move, so reading needs no lock.
  std::array<std::atomic<std::string*>, 16384> chunks_{};
};

}  // namespace includelens

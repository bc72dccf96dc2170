#include "graph/support/name_table.hpp"

#include <mutex>

#include <tsl/robin_map.h>

namespace includelens {
namespace {

std::size_t hashOfName(std::string_view text) { return std::hash<std::string_view>()(text); }
// The high bits choose the shard, because each shard's map uses the low bits.
std::size_t highBitsOf(std::size_t hash) { return hash >> (sizeof hash * 8 - 8); }

}  // namespace

struct NameTable::Shard {
  std::mutex mutex;
  tsl::robin_map<std::string_view, NameId, std::hash<std::string_view>, std::equal_to<>,
                 std::allocator<std::pair<std::string_view, NameId>>, /*StoreHash=*/true>
      ids;
};

NameTable::NameTable(std::span<const std::string_view> first)
    : shards_(std::make_unique<Shard[]>(shardCount)) {
  for (const std::string_view text : first) intern(text);
}

NameTable::~NameTable() {
  for (const auto& chunk : chunks_) delete[] chunk.load();
}

NameId NameTable::intern(std::string_view text) {
  const std::size_t hash = hashOfName(text);
  Shard& shard = shards_[highBitsOf(hash) % shardCount];
  const std::scoped_lock lock(shard.mutex);
  if (const auto found = shard.ids.find(text, hash); found != shard.ids.end()) return found->second;
  const NameId id = count_++;
  shard.ids.emplace(placeFor(id) = text, id);
  return id;
}

std::optional<NameId> NameTable::find(std::string_view text) const {
  const std::size_t hash = hashOfName(text);
  Shard& shard = shards_[highBitsOf(hash) % shardCount];
  const std::scoped_lock lock(shard.mutex);
  const auto found = shard.ids.find(text, hash);
  return found == shard.ids.end() ? std::nullopt : std::optional(found->second);
}

std::string& NameTable::placeFor(NameId id) {
  std::atomic<std::string*>& chunk = chunks_.at(id / chunkSize);
  if (chunk.load() == nullptr) {
    auto* fresh = new std::string[chunkSize];
    std::string* expected = nullptr;
    if (!chunk.compare_exchange_strong(expected, fresh)) delete[] fresh;
  }
  return chunk.load()[id % chunkSize];
}

}  // namespace includelens

// A set of files or units, as one bit for each. Sets that are combined must have the same capacity.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "graph/model/ids.hpp"

namespace includelens {

template <class Id>
class IdSet {
public:
  IdSet() = default;
  explicit IdSet(std::size_t capacity) : words_((capacity + 63) / 64) {}

  bool operator==(const IdSet&) const = default;
  void add(Id id) { words_[id / 64] |= std::uint64_t{1} << id % 64; }
  bool has(Id id) const { return id / 64 < words_.size() && (words_[id / 64] >> id % 64 & 1) != 0; }
  bool hasAny(std::span<const Id> ids) const {
    return std::ranges::any_of(ids, [&](Id id) { return has(id); });
  }
  void addAll(const IdSet& other) {
    std::uint64_t* word = words_.data();
    for (const std::uint64_t added : other.words_) *word++ |= added;
  }
  /// Adds the ids that only one of the two has.
  void addDifference(const IdSet& one, const IdSet& other) {
    for (std::size_t at = 0; at < words_.size(); ++at) words_[at] |= one.words_[at] ^ other.words_[at];
  }
  std::size_t size() const {
    std::size_t count = 0;
    for (const std::uint64_t word : words_) count += std::popcount(word);
    return count;
  }
  /// Calls `visit` for each member that `other`, which may have no capacity, lacks.
  template <class Visit>
  void forEachNotIn(const IdSet& other, Visit visit) const {
    for (std::size_t at = 0; at < words_.size(); ++at) {
      std::uint64_t rest = other.words_.empty() ? words_[at] : words_[at] & ~other.words_[at];
      for (; rest != 0; rest &= rest - 1) visit(static_cast<Id>(at * 64 + std::countr_zero(rest)));
    }
  }

private:
  std::vector<std::uint64_t> words_;
};

using FileSet = IdSet<FileId>;

}  // namespace includelens

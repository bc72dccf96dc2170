// A set of files as one bit for each. Sets that meet have the same capacity.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "graph/model/ids.hpp"

namespace includelens::advice {

class FileSet {
public:
  FileSet() = default;
  explicit FileSet(std::size_t capacity) : words_((capacity + 63) / 64) {}

  bool operator==(const FileSet&) const = default;
  void add(FileId file) { words_[file / 64] |= std::uint64_t{1} << file % 64; }
  bool has(FileId file) const {
    return file / 64 < words_.size() && (words_[file / 64] >> file % 64 & 1) != 0;
  }
  bool hasAny(std::span<const FileId> files) const {
    return std::ranges::any_of(files, [&](FileId file) { return has(file); });
  }
  void addAll(const FileSet& other) {
    std::uint64_t* word = words_.data();
    for (const std::uint64_t added : other.words_) *word++ |= added;
  }
  /// Adds the files that only one of the two has.
  void addDifference(const FileSet& one, const FileSet& other) {
    for (std::size_t at = 0; at < words_.size(); ++at) words_[at] |= one.words_[at] ^ other.words_[at];
  }
  std::size_t size() const {
    std::size_t count = 0;
    for (const std::uint64_t word : words_) count += std::popcount(word);
    return count;
  }
  /// Calls `visit` for each member that `other`, which may have no capacity, lacks.
  template <class Visit>
  void forEachNotIn(const FileSet& other, Visit visit) const {
    for (std::size_t at = 0; at < words_.size(); ++at) {
      std::uint64_t rest = other.words_.empty() ? words_[at] : words_[at] & ~other.words_[at];
      for (; rest != 0; rest &= rest - 1) visit(static_cast<FileId>(at * 64 + std::countr_zero(rest)));
    }
  }

private:
  std::vector<std::uint64_t> words_;
};

}  // namespace includelens::advice

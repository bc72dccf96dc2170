// A set of files or units, as one bit for each.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "graph/model/ids.hpp"

namespace includelens {

/// Ids are given in order of first use, so the headers that most sets hold have low ones. Those bits are in a
/// plain array. Above it only the words with members are kept, so a set for each file takes linear memory.
template <class Id>
class IdSet {
public:
  static constexpr std::size_t denseIds = 8192;

  /// A word has a bit for each of 64 ids.
  struct Word {
    std::size_t index = 0;
    std::uint64_t bits = 0;

    bool operator==(const Word&) const = default;
    template <class Visit>
    void forEach(Visit visit) const {
      for (std::uint64_t rest = bits; rest != 0; rest &= rest - 1)
        visit(static_cast<Id>(index * 64 + std::countr_zero(rest)));
    }
  };
  static Word wordOf(Id id) { return {id / 64, std::uint64_t{1} << id % 64}; }

  bool operator==(const IdSet&) const = default;
  void add(Word word) {
    if (word.bits != 0) wordToFill(word.index) |= word.bits;
  }
  void add(Id id) { add(wordOf(id)); }
  bool has(Id id) const { return (wordAt(id / 64) >> id % 64 & 1) != 0; }
  bool hasAny(std::span<const Id> ids) const {
    for (const Id id : ids) {
      if (has(id)) return true;
    }
    return false;
  }
  void addAll(const IdSet& other) {
    if (dense_.size() < other.dense_.size()) dense_.resize(other.dense_.size());
    std::uint64_t* words = dense_.data();
    const std::span<const std::uint64_t> added = other.dense_;
    // GCC's -O2 uses vector instructions only where no remainder is left.
    for (std::size_t at = 0; at < added.size(); at += wordsPerBlock) {
      std::array<std::uint64_t, wordsPerBlock> block{};
      for (std::size_t word = 0; word < wordsPerBlock; ++word)
        block[word] = words[at + word] | added[at + word];
      std::ranges::copy(block, words + at);
    }
    for (const Word& word : other.sparse_) wordToFill(word.index) |= word.bits;
  }
  std::uint64_t wordAt(std::size_t index) const {
    return index < dense_.size() ? dense_[index] : sparseWordAt(index);
  }
  /// Returns the words that have members, in order.
  std::vector<Word> words() const {
    std::vector<Word> words;
    forEachWordNotIn({}, [&](std::size_t index, std::uint64_t bits) { words.push_back({index, bits}); });
    return words;
  }
  std::size_t size() const {
    std::size_t count = 0;
    forEachWordNotIn({}, [&](std::size_t, std::uint64_t bits) { count += std::popcount(bits); });
    return count;
  }
  /// Calls `visit` for each member that `other` lacks, in ascending order.
  template <class Visit>
  void forEachNotIn(const IdSet& other, Visit visit) const {
    forEachWordNotIn(other, [&](std::size_t index, std::uint64_t bits) { Word{index, bits}.forEach(visit); });
  }

private:
  static constexpr std::size_t denseWords = denseIds / 64;
  static constexpr std::size_t wordsPerBlock = 4;  ///< The array grows by whole blocks.

  std::uint64_t sparseWordAt(std::size_t index) const {
    if (sparse_.empty() || index < denseWords) return 0;
    const auto word = std::ranges::lower_bound(sparse_, index, {}, &Word::index);
    return word != sparse_.end() && word->index == index ? word->bits : 0;
  }
  /// The caller must set a bit, since equal sets are equal in form only while no needless word is kept.
  std::uint64_t& wordToFill(std::size_t index) {
    if (index < denseWords) {
      if (index >= dense_.size()) dense_.resize((index / wordsPerBlock + 1) * wordsPerBlock);
      return dense_[index];
    }
    const auto word = std::ranges::lower_bound(sparse_, index, {}, &Word::index);
    return (word != sparse_.end() && word->index == index ? word : sparse_.insert(word, {index}))->bits;
  }
  template <class Visit>
  void forEachWordNotIn(const IdSet& other, Visit visit) const {
    const auto offer = [&](std::size_t index, std::uint64_t bits) {
      if (const std::uint64_t rest = bits & ~other.wordAt(index); rest != 0) visit(index, rest);
    };
    for (std::size_t index = 0; index < dense_.size(); ++index) offer(index, dense_[index]);
    for (const Word& word : sparse_) offer(word.index, word.bits);
  }

  std::vector<std::uint64_t> dense_;
  std::vector<Word> sparse_;  ///< They are sorted by index.
};

using FileSet = IdSet<FileId>;
using NodeSet = IdSet<NodeId>;

}  // namespace includelens

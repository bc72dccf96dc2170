// What a file reaches in a draft, kept as its difference from what it reaches in the project.
//
// An edit changes a few bits in each of thousands of sets, so copying the sets would take most of its time.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "graph/model/id_set.hpp"

namespace includelens::advice {

/// These are the files that have come or gone. The words are sorted by index, and none is zero.
using Flips = std::vector<NodeSet::Word>;

inline void flip(Flips& flips, NodeSet::Word word) {
  if (word.bits == 0) return;
  if (flips.empty() || flips.back().index < word.index) return flips.push_back(word);
  const auto place = std::ranges::lower_bound(flips, word.index, {}, &NodeSet::Word::index);
  if (place == flips.end() || place->index != word.index) {
    flips.insert(place, word);
  } else if (place->bits == word.bits) {
    flips.erase(place);
  } else {
    place->bits ^= word.bits;
  }
}

inline void unite(Flips& flips, std::span<const NodeSet::Word> more) {
  if (flips.empty()) return flips.assign(more.begin(), more.end());
  for (const NodeSet::Word word : more) {
    const auto place = std::ranges::lower_bound(flips, word.index, {}, &NodeSet::Word::index);
    if (place == flips.end() || place->index != word.index) {
      flips.insert(place, word);
    } else {
      place->bits |= word.bits;
    }
  }
}

struct ChangedReach {
  const NodeSet& original;
  std::span<const NodeSet::Word> flips;

  std::uint64_t wordAt(std::size_t index) const {
    const auto flipped = std::ranges::lower_bound(flips, index, {}, &NodeSet::Word::index);
    return original.wordAt(index) ^ (flipped != flips.end() && flipped->index == index ? flipped->bits : 0);
  }
  /// This is quicker than `wordAt` for a series of words. It forgets the flips before `index`.
  std::uint64_t advanceTo(std::size_t index) {
    while (!flips.empty() && flips.front().index < index) flips = flips.subspan(1);
    return original.wordAt(index) ^ (!flips.empty() && flips.front().index == index ? flips.front().bits : 0);
  }
  bool has(NodeId file) const { return (wordAt(file / 64) >> file % 64 & 1) != 0; }
  bool hasAny(std::span<const NodeId> files) const {
    return std::ranges::any_of(files, [this](NodeId file) { return has(file); });
  }
  std::vector<NodeSet::Word> words() const {
    Flips words = original.words();
    for (const NodeSet::Word word : flips) flip(words, word);
    return words;
  }
};

}  // namespace includelens::advice

#include "graph/advice/plan/draft_graph.hpp"

#include <utility>

#include "graph/model/line_graph.hpp"

namespace includelens::advice {

void Suspects::add(std::span<const NodeSet::Word> words) {
  for (const NodeSet::Word word : words) bits_[word.index] |= word.bits;
  unite(words_, words);
}

void Suspects::clear() {
  for (const NodeSet::Word word : words_) bits_[word.index] = 0;
  words_.clear();
}

DraftGraph::DraftGraph(const MergedGraph& merged)
    : merged_(merged), changed_(merged.capacity()), newIncluders_(merged.capacity()) {}

void DraftGraph::checkpoint() {
  undo_.clear();
  ++checkpoint_;
}

void DraftGraph::undo() {
  for (; !undo_.empty(); undo_.pop_back()) changed_[undo_.back().file] = std::move(undo_.back().earlier);
}

DraftGraph::ChangedFile& DraftGraph::change(NodeId file) {
  std::unique_ptr<ChangedFile>& changed = changed_[file];
  if (changed && changed->checkpoint == checkpoint_) return *changed;
  auto copy = changed ? std::make_unique<ChangedFile>(*changed) : std::make_unique<ChangedFile>();
  copy->checkpoint = checkpoint_;
  undo_.push_back({file, std::exchange(changed, std::move(copy))});
  return *changed;
}

Flips DraftGraph::removeLine(NodeLine line) {
  Flips pulled;
  for (const NodeLink& link : merged_.linksAt(line)) unite(pulled, reachOf(link.target).words());
  std::vector<std::uint32_t>& removed = change(line.file).removedLines;
  removed.insert(std::ranges::upper_bound(removed, line.line), line.line);
  return pulled;
}

void DraftGraph::addLink(NodeId file, const NodeLink& link, NodeId user, Suspects& suspects) {
  ChangedFile& changed = change(file);
  changed.added.push_back({link, user});
  for (const bool unconditional : {false, true}) {
    if (unconditional && link.conditional) continue;
    std::vector<NodeSet::Word> gained = reachOf(link.target, unconditional).words();
    for (NodeSet::Word& word : gained) {
      word.bits &= ~reachOf(file, unconditional).wordAt(word.index);
      flip(changed.flips[unconditional], word);
    }
    std::erase_if(gained, [](NodeSet::Word word) { return word.bits == 0; });
    suspects.add(gained);
  }
  std::vector<NodeId>& includers = newIncluders_[link.target];
  if (std::ranges::find(includers, file) == includers.end()) includers.push_back(file);
}

bool DraftGraph::dropLapsedLinks(NodeId file, Suspects& suspects) {
  const auto hasLapsed = [&](const AddedLink& link) { return !reachOf(file).has(link.user); };
  if (!changed_[file] || std::ranges::none_of(changed_[file]->added, hasLapsed)) return false;
  std::vector<AddedLink>& added = change(file).added;
  for (const AddedLink& link : added) {
    if (hasLapsed(link)) suspects.add(reachOf(link.target).words());
  }
  std::erase_if(added, hasLapsed);
  return true;
}

std::size_t DraftGraph::updateReach(std::span<const NodeId> tangle, Suspects& suspects) {
  std::size_t work = 0;
  for (bool lostLink = true; std::exchange(lostLink, false);) {
    work += updateTangle(tangle, false, suspects);
    for (const NodeId file : tangle) lostLink |= dropLapsedLinks(file, suspects);
  }
  return work + updateTangle(tangle, true, suspects);
}

// What is left of a tangle may be several smaller ones, each of whose files reach the same.
std::size_t DraftGraph::updateTangle(std::span<const NodeId> tangle, bool unconditional,
                                     const Suspects& suspects) {
  if (tangle.size() == 1)
    return updateCycle(tangle, [&](NodeId file) { return file == tangle[0]; }, unconditional, suspects);
  const auto isInTangle = [&](NodeId file) { return merged_[file].tangle.data() == tangle.data(); };
  LineGraph graph(tangle.size());
  for (const NodeId file : tangle) {
    hasLink(file, [&](const NodeLink& link) {
      if (isInTangle(link.target) && !(unconditional && link.conditional))
        graph.add(merged_[file].placeInTangle, merged_[link.target].placeInTangle);
      return false;
    });
  }
  std::size_t work = graph.edges().size();
  std::vector<bool> isOpen(tangle.size(), true);
  std::vector<NodeId> members;
  // A link out of a component leads to one that came before it.
  const auto isMember = [&](NodeId file) { return isInTangle(file) && isOpen[merged_[file].placeInTangle]; };
  graph.forEachComponent(LineGraph::everyEdge, [&](std::span<const LineGraph::Node> component) {
    members.clear();
    for (const LineGraph::Node place : component) members.push_back(tangle[place]);
    work += updateCycle(members, isMember, unconditional, suspects);
    for (const LineGraph::Node place : component) isOpen[place] = false;
  });
  return work;
}

template <class IsMember>
std::size_t DraftGraph::updateCycle(std::span<const NodeId> members, IsMember isMember, bool unconditional,
                                    const Suspects& suspects) {
  std::size_t work = 0;
  unreached_ = suspects.words();
  for (const NodeId file : members) {
    if (suspects.has(file)) flip(unreached_, NodeSet::wordOf(file));
  }
  for (const NodeId file : members) {
    hasLink(file, [&](const NodeLink& link) {
      ++work;
      if ((unconditional && link.conditional) || isMember(link.target)) return false;
      ChangedReach below = reachOf(link.target, unconditional);
      for (NodeSet::Word& word : unreached_) word.bits &= ~below.advanceTo(word.index);
      std::erase_if(unreached_, [](NodeSet::Word word) { return word.bits == 0; });
      return unreached_.empty();
    });
  }
  settle(members, unconditional, suspects);
  return work;
}

// The files of a cycle reach the same, and did in the project, so they have the same flips.
void DraftGraph::settle(std::span<const NodeId> members, bool unconditional, const Suspects& suspects) {
  const NodeId first = members.front();
  ChangedReach earlier = reachOf(first, unconditional);
  auto unreached = unreached_.begin();
  flipped_.clear();
  for (const NodeSet::Word word : suspects.words()) {
    const bool lacksSome = unreached != unreached_.end() && unreached->index == word.index;
    const std::uint64_t reached = lacksSome ? word.bits & ~(unreached++)->bits : word.bits;
    flip(flipped_, {word.index, reached ^ (word.bits & earlier.advanceTo(word.index))});
  }
  for (const NodeSet::Word word : flipped_) flip(change(first).flips[unconditional], word);
  const std::span<const NodeSet::Word> flips = reachOf(first, unconditional).flips;
  for (const NodeId file : members.subspan(1)) {
    if (!std::ranges::equal(reachOf(file, unconditional).flips, flips))
      change(file).flips[unconditional].assign(flips.begin(), flips.end());
  }
}

}  // namespace includelens::advice

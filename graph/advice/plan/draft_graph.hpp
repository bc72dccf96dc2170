// The project's graph with some links removed and others added, and what each file then reaches.
#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <vector>

#include "graph/advice/plan/changed_reach.hpp"
#include "graph/merged/merged_graph.hpp"
#include "graph/support/sorted.hpp"

namespace includelens::advice {

/// The files that a file under revision may have gained or lost. Nothing else needs a second look.
class Suspects {
public:
  explicit Suspects(const MergedGraph& graph) : bits_(graph.capacity() / 64 + 1) {}

  void add(std::span<const NodeSet::Word> words);
  void clear();
  bool has(NodeId file) const { return (bits_[file / 64] >> file % 64 & 1) != 0; }
  const Flips& words() const { return words_; }

private:
  std::vector<std::uint64_t> bits_;
  Flips words_;
};

/// It is not thread-safe. The graph must outlive it.
class DraftGraph {
public:
  explicit DraftGraph(const MergedGraph& merged);

  ChangedReach reachOf(NodeId file, bool unconditional = false) const {
    const NodeSet& original = unconditional ? merged_.unconditionalReachOf(file) : merged_[file].reach;
    const ChangedFile* changed = changed_[file].get();
    return changed == nullptr ? ChangedReach{original}
                              : ChangedReach{original, changed->flips[unconditional]};
  }
  /// Whether `test` holds for one of the file's links.
  template <class Test>
  bool hasLink(NodeId file, Test test) const {
    const ChangedFile* changed = changed_[file].get();
    for (const NodeLink& link : merged_[file].links) {
      if ((changed == nullptr || !holds(changed->removedLines, link.line)) && test(link)) return true;
    }
    return changed != nullptr && std::ranges::any_of(changed->added, test);
  }
  /// Returns the files that were given a link to this one. Some may have lost it again.
  const std::vector<NodeId>& newIncludersOf(NodeId file) const { return newIncluders_[file]; }

  /// This changes no reach yet. Returns what the line pulled in.
  Flips removeLine(NodeLine line);
  /// The include is written in `user`, so it lasts only while `file` reaches that. `file` gets its reach.
  void addLink(NodeId file, const NodeLink& link, NodeId user, Suspects& suspects);
  /// Brings the reach of a tangle's files up to date, given that of the files below it. Only `suspects` may
  /// have changed. Returns the number of links that it looked at.
  std::size_t updateReach(std::span<const NodeId> tangle, Suspects& suspects);

  /// `undo` takes back all that was done since `checkpoint`.
  void checkpoint();
  void undo();

private:
  struct AddedLink : NodeLink {
    NodeId user{};
  };
  struct ChangedFile {
    std::vector<std::uint32_t> removedLines;  ///< They are sorted.
    std::vector<AddedLink> added;
    Flips flips[2];  ///< The second is for the reach without conditional includes.
    std::size_t checkpoint = 0;
  };
  struct Undo {
    NodeId file{};
    std::unique_ptr<ChangedFile> earlier;
  };

  ChangedFile& change(NodeId file);
  bool dropLapsedLinks(NodeId file, Suspects& suspects);
  std::size_t updateTangle(std::span<const NodeId> tangle, bool unconditional, const Suspects& suspects);
  template <class IsMember>
  std::size_t updateCycle(std::span<const NodeId> members, IsMember isMember, bool unconditional,
                          const Suspects& suspects);
  /// Gives the members all of the suspects but those in `unreached_`.
  void settle(std::span<const NodeId> members, bool unconditional, const Suspects& suspects);

  const MergedGraph& merged_;
  std::vector<std::unique_ptr<ChangedFile>> changed_;
  std::vector<std::vector<NodeId>> newIncluders_;
  std::vector<Undo> undo_;
  std::size_t checkpoint_ = 1;
  // These two are members only so that their memory is reused.
  Flips unreached_;
  Flips flipped_;
};

}  // namespace includelens::advice

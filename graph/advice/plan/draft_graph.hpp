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
  explicit Suspects(const Project& project) : bits_(project.capacity() / 64 + 1) {}

  void add(std::span<const FileSet::Word> words);
  void clear();
  bool has(FileId file) const { return (bits_[file / 64] >> file % 64 & 1) != 0; }
  const Flips& words() const { return words_; }

private:
  std::vector<std::uint64_t> bits_;
  Flips words_;
};

/// It is not thread-safe. The project must outlive it.
class DraftGraph {
public:
  explicit DraftGraph(const Project& project);

  ChangedReach reachOf(FileId file, bool unconditional = false) const {
    const FileSet& original = unconditional ? project_.unconditionalReachOf(file) : project_[file].reach;
    const ChangedFile* changed = changed_[file].get();
    return changed == nullptr ? ChangedReach{original}
                              : ChangedReach{original, changed->flips[unconditional]};
  }
  /// Whether `test` holds for one of the file's links.
  template <class Test>
  bool hasLink(FileId file, Test test) const {
    const ChangedFile* changed = changed_[file].get();
    for (const Link& link : project_[file].links) {
      if ((changed == nullptr || !holds(changed->removedLines, link.line)) && test(link)) return true;
    }
    return changed != nullptr && std::ranges::any_of(changed->added, test);
  }
  /// Returns the files that were given a link to this one. Some may have lost it again.
  const std::vector<FileId>& newIncludersOf(FileId file) const { return newIncluders_[file]; }

  /// This changes no reach yet. Returns what the line pulled in.
  Flips removeLine(FileLine line);
  /// The include is written in `user`, so it lasts only while `file` reaches that. `file` gets its reach.
  void addLink(FileId file, const Link& link, FileId user, Suspects& suspects);
  /// Brings the reach of a tangle's files up to date, given that of the files below it. Only `suspects` may
  /// have changed. Returns the number of links that it looked at.
  std::size_t updateReach(std::span<const FileId> tangle, Suspects& suspects);

  /// `undo` takes back all that was done since `checkpoint`.
  void checkpoint();
  void undo();

private:
  struct AddedLink : Link {
    FileId user{};
  };
  struct ChangedFile {
    std::vector<std::uint32_t> removedLines;  ///< They are sorted.
    std::vector<AddedLink> added;
    Flips flips[2];  ///< The second is for the reach without conditional includes.
    std::size_t checkpoint = 0;
  };
  struct Undo {
    FileId file{};
    std::unique_ptr<ChangedFile> earlier;
  };

  ChangedFile& change(FileId file);
  bool dropLapsedLinks(FileId file, Suspects& suspects);
  std::size_t updateTangle(std::span<const FileId> tangle, bool unconditional, const Suspects& suspects);
  template <class IsMember>
  std::size_t updateCycle(std::span<const FileId> members, IsMember isMember, bool unconditional,
                          const Suspects& suspects);
  /// Gives the members all of the suspects but those in `unreached_`.
  void settle(std::span<const FileId> members, bool unconditional, const Suspects& suspects);

  const Project& project_;
  std::vector<std::unique_ptr<ChangedFile>> changed_;
  std::vector<std::vector<FileId>> newIncluders_;
  std::vector<Undo> undo_;
  std::size_t checkpoint_ = 1;
  // These two are members only so that their memory is reused.
  Flips unreached_;
  Flips flipped_;
};

}  // namespace includelens::advice

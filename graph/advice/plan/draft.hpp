// The project's graph with some includes removed, and with the repairs that its needs then call for.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "graph/advice/plan/needs.hpp"

namespace includelens::advice {

/// A repair meets one need: by its `forward` declaration if it has one, or else by including its `header`.
struct Repair {
  FileId holder{};
  std::uint32_t need = 0;

  auto operator<=>(const Repair&) const = default;
};

/// Returns the file in which the repair is written.
FileId siteOf(const Project& project, const Needs& needs, Repair repair);
/// Returns what the removal of `first` comes to, with these repairs.
AdviceKind kindOf(const Project& project, const Needs& needs, FileLine first,
                  std::span<const Repair> repairs);

struct Outcome {
  std::optional<Repair> impossible;  ///< If this is set, the draft is unchanged.
  std::int64_t gain = 0;             ///< It is an estimate, in code bytes.
  std::vector<Repair> repairs;
  std::size_t work = 0;  ///< It counts the links and needs visited, as a deterministic measure of time.
};

/// A draft is cheap to make and is not thread-safe. The project and the needs must outlive it.
class Draft {
public:
  Draft(const Project& project, const Needs& needs);

  Outcome remove(std::span<const FileLine> lines);
  /// Returns what `remove` would, and leaves the draft unchanged.
  Outcome tryRemoving(std::span<const FileLine> lines);

  /// Whether the includes of `file` above `beforeLine` pull in one of `providers`.
  bool sees(FileId file, std::uint32_t beforeLine, std::span<const FileId> providers) const;

private:
  struct AddedLink : Link {
    FileId user{};  ///< The include is written in this file, so it lasts only while that is reached.
  };
  struct ChangedFile {
    std::vector<Link> kept;
    std::vector<AddedLink> added;
    FileSet reach;
    FileSet unconditionalReach;
  };
  struct Undo {
    FileId file{};
    std::unique_ptr<ChangedFile> earlier;
  };
  struct Forward {
    FileId file{};
    const Declaration* declares = nullptr;
  };

  /// Each item is a line and what the file has read before it. The first is for line 0.
  using ReachByLine = std::vector<std::pair<std::uint32_t, FileSet>>;

  Outcome apply(std::span<const FileLine> lines);
  void undo();
  ChangedFile& change(FileId file);
  template <class Visit>
  void forEachLink(FileId file, Visit visit) const;
  const FileSet& reachOf(FileId file, bool unconditional = false) const {
    if (!unconditional) return changed_[file] ? changed_[file]->reach : project_[file].reach;
    return changed_[file] ? changed_[file]->unconditionalReach : project_.unconditionalReachOf(file);
  }
  FileSet currentReach(FileId file, bool unconditional, Outcome& outcome) const;
  ReachByLine reachByLine(FileId file) const;
  void meetNeeds(FileId file, const FileSet* onlyAbout, Outcome& outcome);
  bool isDeclaredFor(FileId file, const Need& need) const;
  bool includesDirectly(FileId file, const Need& need) const;
  bool canInclude(Repair repair) const;

  const Project& project_;
  const Needs& needs_;
  std::vector<std::unique_ptr<ChangedFile>> changed_;
  std::vector<std::vector<FileId>> newIncluders_;  ///< Some entries may be stale.
  std::vector<Forward> forwards_;
  std::vector<Undo> undo_;  ///< This and `earlierForwards_` undo the latest removal.
  std::size_t earlierForwards_ = 0;
};

}  // namespace includelens::advice

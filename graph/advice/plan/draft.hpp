// The project's graph with some includes removed, and with the repairs that its needs then call for.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "graph/advice/plan/needs.hpp"

namespace includelens::advice {

/// Meets one need, by its `forward` line if it has one and else by including its `header`.
struct Repair {
  FileId holder{};
  std::uint32_t need = 0;

  auto operator<=>(const Repair&) const = default;
};

struct Outcome {
  std::optional<Repair> impossible;  ///< If set, the draft is as it was.
  std::int64_t gain = 0;             ///< An estimate, in code bytes.
  std::vector<Repair> repairs;
  std::size_t work = 0;  ///< The links and needs that were looked at: a clock that is the same on every run.
};

/// Cheap to make. For one thread; the project and the needs must outlive it.
class Draft {
public:
  Draft(const Project& project, const Needs& needs);

  Outcome remove(std::span<const FileLine> lines);
  /// What `remove` would do.
  Outcome tryRemoving(std::span<const FileLine> lines);

  const FileSet& reachOf(FileId file) const {
    return changed_[file] ? changed_[file]->reach : project_[file].reach;
  }
  /// Whether the includes of `file` above `beforeLine` bring one of `providers`.
  bool sees(FileId file, std::uint32_t beforeLine, std::span<const FileId> providers) const;

private:
  struct AddedLink : Link {
    FileId user{};  ///< The line is written there, so the link lasts only while that file is reached.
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
    std::string_view line;
  };

  /// What a file has read on coming to each of some lines, from line 0 on.
  using ReachByLine = std::vector<std::pair<std::uint32_t, FileSet>>;

  Outcome apply(std::span<const FileLine> lines);
  void undo();
  ChangedFile& change(FileId file);
  template <class Visit>
  void forEachLink(FileId file, Visit visit) const;
  const FileSet& reachOf(FileId file, bool unconditional) const {
    if (!unconditional) return reachOf(file);
    return changed_[file] ? changed_[file]->unconditionalReach : project_.unconditionalReachOf(file);
  }
  FileSet currentReach(FileId file, bool unconditional = false) const;
  ReachByLine reachByLine(FileId file) const;
  void meetNeeds(FileId file, const FileSet* onlyAbout, Outcome& outcome);
  bool isDeclaredFor(FileId file, std::string_view forward) const;
  bool canInclude(FileId file, FileId header) const;

  const Project& project_;
  const Needs& needs_;
  std::vector<std::unique_ptr<ChangedFile>> changed_;
  std::vector<std::vector<FileId>> newIncluders_;  ///< May name some that no longer are.
  std::vector<Forward> forwards_;
  std::vector<Undo> undo_;  ///< Of the latest removal, as is the next.
  std::size_t earlierForwards_ = 0;
};

}  // namespace includelens::advice

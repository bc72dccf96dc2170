// The project as it was at an earlier revision, scanned from git's objects with today's settings.
#pragma once

#include <memory>
#include <set>
#include <string>
#include <vector>

#include "graph/diff/revision_disk.hpp"
#include "graph/project/snapshot.hpp"

namespace includelens {

class BaseBuild {
public:
  /// What the comparison could not take into account. Paths lie in the working tree.
  struct Gaps {
    std::vector<std::string> changedBuildFiles;  ///< There are none if the base has its own commands.
    std::vector<std::string> changedSubmodules;  ///< Git lacks the commit at which each of these was.
    /// Deleted sources that were scanned with a neighbour's command, and those for which none would do.
    std::vector<std::string> borrowingSources;
    std::vector<std::string> uncountedSources;
  };

  /// `compileCommands` names the base's own database, which may have been made in another checkout. If it is
  /// empty, today's commands are used. `current` must have a scan, and outlive this. Throws InputError.
  BaseBuild(const Snapshot& current, const std::string& revision, const std::string& compileCommands,
            const TaskControl& control);

  const Snapshot& snapshot() const { return *snapshot_; }
  const Scan& scan() const { return *snapshot_->scan(); }
  const std::string& commit() const { return revision_.commit(); }
  const Gaps& gaps() const { return gaps_; }

  /// Where a file of the base is now, after any move; for a deleted one, where it would be.
  std::string presentPathOf(const std::string& path) const;
  /// Rewrites the base's checkout and build folder, within a path or an argument, to today's.
  std::string inPresentFolders(std::string text) const;
  /// The path that a file of the working tree has in the base's checkout.
  std::string inCheckout(const std::string& path) const { return disk_->inCheckout(path); }
  /// Whether the file at this path of the base reads as the present one does, apart from line ends and
  /// the names of the two checkouts.
  bool hasSameText(const std::string& path, const std::string& presentPath) const;
  bool hasOwnCommands() const { return hasOwnCommands_; }
  /// These three take paths in the working tree. A file that git ignores has never changed.
  bool tracks(const std::string& path) const { return revision_.files().contains(path); }
  bool hasChanged(const std::string& path) const;
  std::vector<std::string> trackedAndAddedFiles() const;

private:
  std::shared_ptr<const Scan> scanWithOwnCommands(const std::string& database, const TaskControl& control);
  std::shared_ptr<const Scan> scanWithPresentCommands(const TaskControl& control);
  std::shared_ptr<const Scan> withDeletedSources(std::shared_ptr<const Scan> scan,
                                                 const TaskControl& control);
  void openDisk(const std::string& checkout, const TaskControl& control);
  void findChangedBuildFiles(const TaskControl& control);

  const Snapshot& current_;
  GitRevision revision_;
  bool hasOwnCommands_;
  std::set<std::string> added_;  ///< These new files lie outside the build folders.
  std::unique_ptr<RevisionDisk> disk_;
  std::vector<std::string> deleted_;          ///< The files of code that are gone, and have not moved.
  std::map<std::string, std::string> moves_;  ///< These lead from the earlier path to the present one.
  std::vector<PathMapping> toPresent_;
  Gaps gaps_;
  std::shared_ptr<const Snapshot> snapshot_;
};

}  // namespace includelens

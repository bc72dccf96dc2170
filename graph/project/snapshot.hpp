// All that is known of a project at one moment: its scan, its Doxygen maps and the text of its other files.
//
// A Snapshot never changes its answers, and any thread may read it. Parts that some questions never need are
// computed at first use; `warm` computes them all, so that no reader has to wait.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "graph/model/file_kinds.hpp"
#include "graph/project/project_options.hpp"
#include "graph/scan/scan.hpp"
#include "graph/support/paths.hpp"

namespace includelens {

class BuildCosts;
class UnbuiltFileGraph;
class SourceTree;
struct CheckSettings;
class ResolvedDoxygenGraph;

struct SnapshotChanges {
  ReplacedTexts replaced;             ///< By real path; added to the earlier replacements.
  std::vector<std::string> restored;  ///< Files for which the disk speaks again.
  /// Any files or folders that were written, made or removed: sources, maps, the database, the project file.
  std::vector<std::string> changedOnDisk;
};

class Snapshot : public std::enable_shared_from_this<Snapshot> {
public:
  /// Makes a snapshot of only the few units that are likeliest to read `files`, with no maps and no text
  /// index. It stays usable after the call that supplied it, from any thread.
  using Previewer = std::function<std::shared_ptr<const Snapshot>(
      const std::vector<std::string>& files, ReplacedTexts replaced, const TaskControl& control)>;

  /// Input that cannot be used is a problem, not an exception. If there is a database, `beforeScan` is called
  /// once it has been read and before the long scan.
  static std::shared_ptr<const Snapshot> load(ProjectOptions options, ReplacedTexts replaced,
                                              const TaskControl& control,
                                              const std::function<void(Previewer)>& beforeScan = {});
  /// Shares all that the changes leave alone, and is this very snapshot if it is warm and they leave all
  /// alone. A database that became unreadable keeps its last good graph.
  std::shared_ptr<const Snapshot> updated(const SnapshotChanges& changes, const TaskControl& control) const;
  void warm(const TaskControl& control) const;

  /// With the project file's settings filled in.
  const ProjectOptions& options() const;
  const CheckSettings& checkSettings() const;
  /// Real; empty if there is none.
  const std::string& root() const { return options().root; }
  const Ownership& ownership() const;
  /// The path as users see it: from the root, if it is inside.
  std::string shownPath(std::string_view path) const { return std::string(displayPath(root(), path)); }
  /// Its reach is exact within each unit, but its counts and savings leave most of the build out.
  bool isPreview() const;
  /// Whether the workspace's files are indexed by text: not without a root, nor when maps were asked for
  /// alone.
  bool indexesWorkspace() const;
  /// Whether Doxygen maps are looked for, as they are when no setting names any and there is no database.
  bool discoversMaps() const;
  const ReplacedTexts& replacedTexts() const;
  const FileSystem& disk() const { return *options().disk; }
  /// The disk as it is now, with the replaced texts laid over it.
  OverlayFileSystem fileSystem() const { return {disk(), replacedTexts()}; }

  /// Null without a database.
  const std::shared_ptr<const Scan>& scan() const;
  /// Throws InputError, saying how to get a database, if there is none.
  const Scan& requireScan() const;
  /// Throws as `requireScan` does.
  const BuildCosts& costs(const TaskControl& control = {}) const;
  const SourceTree& sourceTree(const TaskControl& control = {}) const;
  const ResolvedDoxygenGraph& maps(const TaskControl& control = {}) const;
  /// What maps and text say of the files that no unit reads.
  const UnbuiltFileGraph& unbuiltGraph(const TaskControl& control = {}) const;

  /// Those of the settings and of loading the database, which cost nothing to ask for.
  const std::vector<Problem>& inputProblems() const;
  /// Those, and the problems of the scan, the maps and the text index. Sorted.
  std::vector<Problem> problems(const TaskControl& control = {}) const;
  /// Says that answers are approximate and how to get a database. Empty if there is one, or if the user
  /// asked for maps alone.
  std::string approximationNotice() const;

  /// The files whose change reloads the database, whether or not they exist.
  std::vector<std::string> databaseInputs() const;
  /// Compares what was read with the disk, at least in the `suspect` folders. It serves as `changedOnDisk`
  /// when events may have been missed.
  std::vector<std::string> findChangesOnDisk(const FolderFilter& suspect = everyFolder) const;

  struct State;
  explicit Snapshot(std::unique_ptr<State> state);
  ~Snapshot();

private:
  std::unique_ptr<State> state_;
};

}  // namespace includelens

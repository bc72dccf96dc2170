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
class NameIndex;
struct CheckSettings;
struct SettingTables;
class ResolvedDoxygenGraph;
struct ChangeHistory;
namespace timing {
class StoredTimings;
}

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
  /// The result shares all that is unchanged, and is this snapshot itself if it is warm and nothing changed.
  /// If the database became unreadable, the last good graph is kept.
  std::shared_ptr<const Snapshot> updated(const InputChanges& changes, const TaskControl& control) const;
  /// The same settings for a scan of another disk, which must outlive the result. That is only for reading.
  std::shared_ptr<const Snapshot> withOtherScan(const FileSystem& disk, std::string root,
                                                std::shared_ptr<const Scan> scan) const;
  void warm(const TaskControl& control) const;
  /// Computes only what the scan gives, and reads no unbuilt file.
  void warmBuild(const TaskControl& control) const;

  /// The options, with the settings of .includelens.toml filled in.
  const ProjectOptions& options() const;
  const SettingTables& settingTables() const;
  const CheckSettings& checkSettings() const;
  /// The project's root with links resolved, or an empty string if there is none.
  const std::string& root() const { return options().root; }
  const Ownership& ownership() const;
  /// The headers and folders that the build installs. They are read once for each database, but not in a
  /// preview.
  const std::vector<std::string>& installedPaths() const;
  /// The path as users see it: from the root, if it is inside.
  std::string shownPath(std::string_view path) const { return std::string(displayPath(root(), path)); }
  /// A preview scans only a few units. Each is exact, but counts and savings leave most of the build out.
  bool isPreview() const;
  /// Whether the workspace has a text index. It has none without a root, or if only maps were asked for.
  bool indexesWorkspace() const;
  /// Whether Doxygen maps are looked for, as they are when no setting names any and there is no database.
  bool discoversMaps() const;
  const ReplacedTexts& replacedTexts() const;
  const FileSystem& disk() const { return *options().disk; }
  /// The disk as it is now, with the replaced texts laid over it.
  OverlayFileSystem fileSystem() const { return {disk(), replacedTexts()}; }

  /// Returns null if there is no compile database.
  const std::shared_ptr<const Scan>& scan() const;
  /// Throws InputError, saying how to get a database, if there is none.
  const Scan& requireScan() const;
  /// The same project with the units of one configuration alone; this snapshot itself if the name is empty.
  /// The result lives as long as this one, and is only for reading. Throws InputError for an unknown name.
  const Snapshot& inConfiguration(std::string_view name) const;
  /// The costs of all units together, so totals come from `inConfiguration`. Throws as `requireScan` does.
  const BuildCosts& costs(const TaskControl& control = {}) const;
  /// The result shares what earlier snapshots have indexed, and must not outlive this one. Throws as
  /// `requireScan` does.
  NameIndex names() const;
  const timing::StoredTimings& timings() const;
  /// The time of the whole build by `.ninja_log`. It is zero if that is unknown, or until `measure` has run.
  Seconds recordedBuildTime() const;
  /// Asks git for the recent history. The result is empty if git cannot give one.
  ChangeHistory readHistory(const TaskControl& control) const;
  const SourceTree& sourceTree(const TaskControl& control = {}) const;
  const ResolvedDoxygenGraph& maps(const TaskControl& control = {}) const;
  /// What maps and text say of the files that no unit reads.
  const UnbuiltFileGraph& unbuiltGraph(const TaskControl& control = {}) const;

  /// The problems in the settings and the database. Asking for them computes nothing.
  const std::vector<Problem>& inputProblems() const;
  /// The input problems and those of the scan, the maps and the text index, sorted.
  std::vector<Problem> problems(const TaskControl& control = {}) const;
  /// A notice on how to get a compile database. Empty if there is one, or if only maps were asked for.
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

// Every unit of a compile database, preprocessed as its compiler would.
//
// A Scan never changes, so any thread may read it. `updated` makes a new one that shares all that it can,
// which serves for unsaved buffers, changes on disk and experiments alike.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "graph/lex/include_lines.hpp"
#include "graph/model/chain.hpp"
#include "graph/model/file_system.hpp"
#include "graph/model/preprocessor_setup.hpp"
#include "graph/model/unit_graph.hpp"
#include "graph/support/input_error.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/task.hpp"

namespace includelens {

class ModuleGraph;
struct Import;
struct TimeRates;

struct InputChanges {
  ReplacedTexts replaced;  ///< These are added to the earlier replacements.
  /// Files whose unsaved buffer was closed; they are read from disk again.
  std::vector<std::string> restored;
  /// Files or folders that were written, made or removed. Only the last component may be a link.
  std::vector<std::string> changedOnDisk;
  std::shared_ptr<const Database> database;  ///< A new one for a scan, or null. A snapshot finds its own.
};

/// An include of one file, as one unit saw it.
struct IncludeSite {
  std::uint32_t line = 0;
  std::string name;
  IncludeStyle style = IncludeStyle::quoted;
  bool active = false;
  /// What it led to: nothing if inactive or not found, and several if the file's entries differ.
  std::vector<FileId> targets;
  /// When inactive: the directive that turned it off, as written, and its line.
  std::string condition;
  std::uint32_t conditionLine = 0;
};

struct ScannedEdge {
  FileId from{};
  std::uint32_t line = 0;  ///< 0 for a forced include, which leaves the unit's source.
  FileId to{};

  auto operator<=>(const ScannedEdge&) const = default;
};

struct UnresolvedInclude {
  FileLine at;
  std::string name;

  auto operator<=>(const UnresolvedInclude&) const = default;
};

struct MiscasedInclude {
  std::uint32_t line = 0;
  std::string name;
  std::string storedName;  ///< The same name, in the case that the files have.
  FileId target{};

  auto operator<=>(const MiscasedInclude&) const = default;
};

class Scan {
public:
  /// `none` does without guard skipping, remembered conditions and cached look-ups, to check them against.
  enum class Shortcuts : std::uint8_t { all, none };

  /// `disk` must outlive the scan and all that descend from it.
  static std::shared_ptr<const Scan> run(const FileSystem& disk, std::shared_ptr<const Database> database,
                                         std::shared_ptr<const SetupProvider> setups, ReplacedTexts replaced,
                                         const TaskControl& control, Shortcuts shortcuts = Shortcuts::all);
  /// Rescans only the units that the changes can affect.
  std::shared_ptr<const Scan> updated(const InputChanges& changes, const TaskControl& control) const;
  /// Like `updated`, but the result's database holds only `units` of this one: it is a quick first answer.
  std::shared_ptr<const Scan> preview(std::span<const UnitIndex> units, const InputChanges& changes,
                                      const TaskControl& control) const;
  /// The same scan, with times by these rates in its graphs and in those of its descendants.
  std::shared_ptr<const Scan> timedBy(std::shared_ptr<const TimeRates> rates) const;
  /// Returns null unless the graphs have times.
  const TimeRates* timeRates() const;
  /// How many units the call that made this scan had to preprocess.
  std::size_t rescannedUnits() const;

  const Database& database() const;
  const SetupProvider& setups() const { return *sharedSetups(); }
  const std::shared_ptr<const SetupProvider>& sharedSetups() const;
  const ReplacedTexts& replacedTexts() const;
  /// The disk as it is now, with the replaced texts laid over it.
  OverlayFileSystem fileSystem() const;

  std::size_t unitCount() const;
  std::vector<UnitIndex> units() const;
  /// The unit's source, even if that cannot be read.
  FileId sourceOf(UnitIndex unit) const;
  /// Whether the file is the source of some unit.
  bool isSource(FileId file) const;
  bool isExact(UnitIndex unit) const;
  /// Whether its source has directives before the header that `/Yu` names.
  bool skipsToPrecompiledHeader(UnitIndex unit) const;
  /// The sources that the unit's own source includes, as a unity build's does.
  std::vector<FileId> includedSourcesOf(UnitIndex unit) const;
  /// The distinct files that the unit reads, in the order of first reading.
  std::vector<FileId> filesOf(UnitIndex unit) const;
  /// The files that the unit takes in with `#embed`. They are not among `filesOf`.
  std::vector<FileId> embeddedBy(UnitIndex unit) const;
  /// The graph is built on each call, in tens of microseconds.
  /// What a precompiled header holds has only the cost of loading it.
  UnitGraph graphOf(UnitIndex unit) const;
  /// This is the graph as a compiler would parse it that has no precompiled header.
  UnitGraph parsedGraphOf(UnitIndex unit) const;
  /// For each unit, the unit of `earlier` that is known to have the same graph, lines and sizes.
  std::vector<std::optional<UnitIndex>> unchangedSince(const Scan& earlier) const;
  std::vector<Problem> problemsOf(UnitIndex unit) const;

  /// The files that some unit reads, sorted by path.
  const std::vector<FileId>& files() const;
  /// The total size of `files()`.
  std::uint64_t distinctBytes() const;
  /// Returns nothing unless some unit reads the file.
  std::optional<FileId> find(std::string_view realPath) const;
  /// The id of any file, whether or not a unit reads it.
  FileId idOf(std::string_view realPath) const;
  const std::string& pathOf(FileId file) const;
  /// Names the files in the result of `UnitWalk::linesTo`.
  Chain chainOf(std::span<const FileLine> lines) const;
  /// The units that read the file, in database order.
  std::span<const UnitIndex> readersOf(FileId file) const;
  /// The reader whose source, or a source that it includes, has the path most like the file's.
  /// An exact unit wins a tie.
  UnitIndex nearestReaderOf(FileId file) const;
  /// Whether the file has a whole-file guard or `#pragma once`.
  bool isGuarded(FileId file) const;
  /// The files that `#pragma once` may take for another file, whether or not a unit reads that one. Sorted.
  std::vector<FileId> onceTwins() const;
  /// The text that was scanned. Throws InputError, naming the file, if the disk no longer has it.
  std::string textOf(FileId file) const;
  /// The stamp that the file had when it was scanned.
  const FileStamp& stampOf(FileId file) const;

  /// The file's includes in line order. Empty if the unit does not read the file.
  std::vector<IncludeSite> includesOf(FileId file, UnitIndex unit) const;
  /// False if no include of the file, active or not, has a name that passes `test`, and no probe may have.
  bool mayName(FileId file, const std::function<bool(std::string_view name)>& test) const;
  /// The file that `#include` would find from `includer`, whether or not any unit reads it.
  using Resolver = std::function<std::optional<std::string>(std::string_view name, IncludeStyle style,
                                                            const std::string& includer)>;
  /// A resolver serves one thread and must not outlive the scan. Making one costs far more than a call.
  Resolver resolverFor(UnitIndex unit) const;
  /// Makes a resolver for any search path, as if the disk had these texts, which must outlive it too.
  Resolver resolverFor(const PreprocessorSetup& setup, const ReplacedTexts& texts) const;
  /// The real paths of the folders that some unit searches as system folders. Sorted.
  std::vector<std::string> systemFolders() const;
  /// For each unit, the first one that searches the same folders in the same way.
  std::vector<UnitIndex> searchClasses(const TaskControl& control) const;
  /// The branches that each entry of the unit's graph took, guards included.
  std::vector<std::span<const std::uint32_t>> branchesByEntry(UnitIndex unit) const;
  /// Which conditional branches some entry of `file` took, by their order in the file. Adding or removing
  /// includes does not renumber them. Branches that only guard against a second reading are left out.
  std::vector<std::uint32_t> takenBranches(FileId file, UnitIndex unit) const;

  /// The lines of the `#if`, `#elif` and `#else` whose branches no entry of `file` took. Sorted.
  std::vector<std::uint32_t> skippedBranches(FileId file, UnitIndex unit) const;

  /// It is made at first use.
  const ModuleGraph& modules() const;

  /// Every active include of every unit, once, sorted. Imports are in `modules`.
  const std::vector<ScannedEdge>& edges() const;
  std::vector<UnresolvedInclude> unresolvedIncludes() const;
  /// The includes of a file that is read which spell their target in another case than its own. Sorted.
  std::vector<MiscasedInclude> miscasedIncludesOf(FileId file) const;
  /// The problems of every unit, once, sorted. The database's own are not among them.
  std::vector<Problem> problems() const;

  /// The existing folders in which a change can alter this scan.
  std::vector<std::string> consultedFolders() const;
  /// Compares what was read with the disk, at least in the `suspect` folders.
  std::vector<std::string> findChangesOnDisk(const FolderFilter& suspect = everyFolder) const;

  struct State;
  explicit Scan(std::unique_ptr<const State> state);
  ~Scan();

private:
  friend class ModuleGraph;
  std::string_view moduleProvidedBy(UnitIndex unit) const;
  /// Only header units have their provider yet.
  std::vector<Import> writtenImportsOf(UnitIndex unit) const;

  std::unique_ptr<const State> state_;
};

}  // namespace includelens

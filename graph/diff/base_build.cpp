#include "graph/diff/base_build.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "graph/build/compilers/setup_provider.hpp"
#include "graph/build/database/build_folder.hpp"
#include "graph/build/database/load_database.hpp"
#include "graph/build/database/path_mapping.hpp"
#include "graph/diff/moved_files.hpp"
#include "graph/support/sorted.hpp"

namespace includelens {
namespace {

constexpr std::uint64_t maxComparedBytes = 1 << 28;

std::string realFolderOf(const Database& database) {
  return std::string(folderOf(platform::realPath(database.path)));
}

/// The folder in which the database expects the revision's files.
std::string checkoutOf(const Database& database, const GitRevision& revision) {
  const std::string buildFolder = realFolderOf(database);
  std::vector<std::string> sources;
  for (const CompileEntry& entry : database.entries) sources.push_back(normalPath(entry.file));
  // Unity files say nothing of the checkout, and may be all that the build compiles.
  std::erase_if(sources,
                [](const std::string& source) { return source.find("/CMakeFiles/") != source.npos; });
  if (const std::string top = cmakeSourceFolderOf(realFileSystem(), buildFolder);
      sources.empty() && !top.empty())
    sources.push_back(joinPath(top, "CMakeLists.txt"));
  const std::vector<std::string> folders = commonStartsOf(
      sources, [&](const std::string& rest) { return revision.files().contains(revision.top() + rest); });
  return folders.empty() ? revision.top() : platform::realPath(folders.front());
}

/// One of several configurations is compared with its namesake, if the base has one.
Database inConfigurationsOf(const Database& present, const Database& base) {
  std::set<std::string> names;
  for (const CompileEntry& entry : present.entries) names.insert(entry.configuration);
  std::vector<UnitIndex> units;
  for (UnitIndex unit{}; unit < base.entries.size(); ++unit) {
    if (names.contains(base.entries[unit].configuration)) units.push_back(unit);
  }
  return units.empty() ? base : base.narrowedTo(units);
}

}  // namespace

BaseBuild::BaseBuild(const Snapshot& current, const std::string& revision, const std::string& compileCommands,
                     const TaskControl& control)
    : current_(current),
      revision_(current.root(), current.options().untrustedFolders, revision, control.stop),
      hasOwnCommands_(!compileCommands.empty()) {
  gaps_.changedSubmodules = revision_.changedSubmodules();
  std::shared_ptr<const Scan> scan = compileCommands.empty() ? scanWithPresentCommands(control)
                                                             : scanWithOwnCommands(compileCommands, control);
  disk_->throwIfGitFailed();
  snapshot_ = current.withOtherScan(*disk_, disk_->inCheckout(current.root()), std::move(scan));
}

void BaseBuild::openDisk(const std::string& checkout, const TaskControl& control) {
  const Scan& present = *current_.scan();
  const std::vector<std::string> buildFolders =
      separateBuildFolders(realFileSystem(), present.database(), current_.root());
  added_ = revision_.added();
  std::erase_if(added_, [&](const std::string& path) {
    return isWithinAny(buildFolders, path) ||
           std::ranges::any_of(toPresent_, [&](const PathMapping& own) { return isWithin(own.from, path); });
  });
  disk_ = std::make_unique<RevisionDisk>(revision_, checkout, added_);

  std::vector<std::string> wanted;
  for (const auto& [path, id] : revision_.files()) {
    const bool isDeleted = looksLikeCode(path) && platform::ownKindOf(path) != FileKind::regular;
    if (isDeleted) deleted_.push_back(path);
    if (isDeleted || present.find(path)) wanted.push_back(path);
  }
  disk_->prefetch(wanted, control);

  TextsByPath deletedTexts;
  TextsByPath addedTexts;
  for (const std::string& path : deleted_)
    deletedTexts[path] = disk_->readTextOrEmpty(disk_->inCheckout(path), maxComparedBytes);
  for (const std::string& path : added_) {
    if (!deleted_.empty() && present.find(path))
      addedTexts[path] = realFileSystem().readTextOrEmpty(path, maxComparedBytes);
  }
  moves_ = findMovedFiles(deletedTexts, addedTexts);
  std::erase_if(deleted_, [&](const std::string& path) { return moves_.contains(path); });
}

std::shared_ptr<const Scan> BaseBuild::scanWithOwnCommands(const std::string& database,
                                                           const TaskControl& control) {
  const Database& present = current_.scan()->database();
  const ProjectOptions& options = current_.options();
  const Database found = loadDatabase(realFileSystem(), database, {}, options.pathMappings);
  const std::string checkout = checkoutOf(found, revision_);
  if (!isWithin(realFolderOf(found), checkout))
    toPresent_.push_back({realFolderOf(found), realFolderOf(present)});
  openDisk(checkout, control);
  if (checkout != revision_.top()) toPresent_.push_back({checkout, revision_.top()});

  // A database that git tracks, such as compile_flags.txt, is read as it was at the revision.
  const std::string root = disk_->inCheckout(current_.root());
  const FileSystem& source = disk_->isFile(found.path) ? *disk_ : realFileSystem();
  auto base = std::make_shared<Database>(
      inConfigurationsOf(present, loadDatabase(source, found.path, root, options.pathMappings)));

  std::vector<std::string> untrusted = present.folders();
  append(untrusted, options.untrustedFolders);
  append(untrusted, {root, realFolderOf(found)});
  auto scan = Scan::run(*disk_, base, makeSetupProvider({options.root, untrusted, options.queryDrivers}), {},
                        control);
  if (scan->files().empty()) {
    throw InputError(fmt::format("{} names no source that can be read at {}; was it made for that revision?",
                                 found.path, commit()));
  }
  return scan;
}

std::shared_ptr<const Scan> BaseBuild::scanWithPresentCommands(const TaskControl& control) {
  const Scan& present = *current_.scan();
  openDisk(revision_.top(), control);
  findChangedBuildFiles(control);

  std::map<std::string, std::string> origins;
  for (const auto& [from, to] : moves_) {
    origins.emplace(to, from);
    // Today's commands search the folders to which the files have moved.
    for (std::string_view earlier = from, later = to; baseNameOf(earlier) == baseNameOf(later);) {
      earlier = folderOf(earlier);
      later = folderOf(later);
      if (later == revision_.top() || earlier == revision_.top()) break;
      disk_->linkFolder(std::string(later), std::string(earlier));
    }
  }
  auto base = std::make_shared<Database>(present.database().narrowedTo({}));
  for (const UnitIndex unit : present.units()) {
    CompileEntry entry = present.database().entries[unit];
    if (const auto origin = origins.find(present.pathOf(present.sourceOf(unit))); origin != origins.end())
      entry.file = origin->second;
    if (disk_->isFile(entry.file)) base->entries.push_back(std::move(entry));
  }
  return withDeletedSources(Scan::run(*disk_, base, present.sharedSetups(), {}, control), control);
}

// Only a source beside a unit of its kind is likely to have been built, and only if that command suits it.
std::shared_ptr<const Scan> BaseBuild::withDeletedSources(std::shared_ptr<const Scan> scan,
                                                          const TaskControl& control) {
  using FolderAndExtension = std::pair<std::string_view, std::string_view>;
  std::map<FolderAndExtension, const CompileEntry*> neighbours;
  for (const Scan* side : {scan.get(), current_.scan().get()}) {
    for (const UnitIndex unit : side->units()) {
      const std::string& source = side->pathOf(side->sourceOf(unit));
      neighbours.emplace(FolderAndExtension(folderOf(source), extensionOf(source)),
                         &side->database().entries[unit]);
    }
  }
  auto database = std::make_shared<Database>(scan->database());
  for (const std::string& path : deleted_) {
    if (!hasSourceExtension(path) || !isWithin(current_.root(), path) || scan->find(path)) continue;
    if (const auto found = neighbours.find({folderOf(path), extensionOf(path)}); found != neighbours.end()) {
      CompileEntry& entry = database->entries.emplace_back(*found->second);
      entry.id = entry.file = path;
    } else {
      gaps_.uncountedSources.push_back(path);
    }
  }
  const std::size_t known = scan->unitCount();
  if (database->entries.size() == known) return scan;
  scan = scan->updated({.database = database}, control);
  std::vector<UnitIndex> kept = scan->units();
  std::erase_if(kept, [&](UnitIndex unit) {
    if (unit < known) return false;
    (scan->isExact(unit) ? gaps_.borrowingSources : gaps_.uncountedSources)
        .push_back(database->entries[unit].file);
    return !scan->isExact(unit);
  });
  return scan->preview(kept, {}, control);
}

void BaseBuild::findChangedBuildFiles(const TaskControl& control) {
  std::vector<std::string> inputs;
  for (const std::string& input : current_.scan()->database().inputs)
    inputs.push_back(platform::realPath(input));
  sortUnique(inputs);
  std::vector<std::string> paths;
  for (const auto& [path, id] : revision_.files()) {
    if (isBuildFile(path) || holds(inputs, path)) paths.push_back(path);
  }
  disk_->prefetch(paths, control);
  std::erase_if(paths, [&](const std::string& path) { return hasSameText(path, path); });
  gaps_.changedBuildFiles = std::move(paths);
}

std::string BaseBuild::inPresentFolders(std::string text) const {
  applyMappings(toPresent_, text);
  return text;
}

std::string BaseBuild::presentPathOf(const std::string& path) const {
  std::string present = inPresentFolders(path);
  const auto moved = moves_.find(present);
  return moved != moves_.end() ? moved->second : present;
}

bool BaseBuild::hasSameText(const std::string& path, const std::string& presentPath) const {
  const OverlayFileSystem present = current_.fileSystem();
  const FileStatus earlier = disk_->statusOf(path);
  const FileStatus later = present.statusOf(presentPath);
  if (earlier.kind != later.kind) return false;
  if (earlier.stamp.inode != 0 && earlier.stamp == later.stamp) return true;
  const auto linesIn = [](const FileSystem& disk, const std::string& file) {
    std::string text = disk.readTextOrEmpty(file, maxComparedBytes);
    std::erase(text, '\r');
    return text;
  };
  const std::string before = linesIn(*disk_, path);
  const std::string after = linesIn(present, presentPath);
  // A unity file, or the stub of a precompiled header, names the files of its own checkout.
  return before == after || (!tracks(presentPath) && inPresentFolders(before) == after);
}

bool BaseBuild::hasChanged(const std::string& path) const {
  return tracks(path) ? !hasSameText(inCheckout(path), path)
                      : added_.contains(path) || isWithinAny(gaps_.changedSubmodules, path);
}

std::vector<std::string> BaseBuild::trackedAndAddedFiles() const {
  std::vector<std::string> paths(added_.begin(), added_.end());
  for (const auto& [path, id] : revision_.files()) paths.push_back(path);
  return paths;
}

}  // namespace includelens

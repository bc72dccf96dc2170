#include "graph/analysis/reach/lookup.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "graph/analysis/reach/unity_sources.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/sorted.hpp"
#include "graph/support/spelling.hpp"
#include "graph/unbuilt/unbuilt_file_graph.hpp"

namespace includelens {
namespace {

using PathViews = std::vector<std::string_view>;

PathViews scannedPaths(const Snapshot& snapshot) {
  PathViews paths;
  if (const Scan* scan = snapshot.scan().get()) {
    for (const FileId file : scan->files()) paths.emplace_back(scan->pathOf(file));
  }
  return paths;
}

PathViews keepingSuffix(PathViews paths, std::string_view argument) {
  const std::string suffix = normalPath(argument);
  std::erase_if(paths, [&](std::string_view path) { return !hasPathSuffix(path, suffix); });
  return paths;
}

/// Returns the real path that the argument spells, if there is such a file or buffer.
std::optional<std::string> fileSpelledBy(const Snapshot& snapshot, std::string_view argument) {
  const std::string joined = joinPath(snapshot.root(), argument);
  if (!isAbsolutePath(joined) || joined.find('\0') != std::string::npos) return std::nullopt;
  std::string path = snapshot.disk().realPath(joined);
  const bool exists = scannedIdOf(snapshot, path) || snapshot.fileSystem().isFile(path);
  return exists ? std::optional(std::move(path)) : std::nullopt;
}

std::string listOfPaths(const Snapshot& snapshot, const PathViews& paths) {
  constexpr std::size_t maxListed = 20;
  std::string list;
  for (const std::string_view path : std::span(paths).first(std::min(paths.size(), maxListed))) {
    list.append(list.empty() ? "" : ", ").append(displayPath(snapshot.root(), path));
  }
  return paths.size() > maxListed ? fmt::format("{} and {} more", list, paths.size() - maxListed) : list;
}

[[noreturn]] void refuseAmbiguous(const Snapshot& snapshot, std::string_view argument,
                                  const PathViews& candidates) {
  throw InputError(fmt::format("'{}' is ambiguous; give more of its path: {}", argument,
                               listOfPaths(snapshot, candidates)));
}

[[noreturn]] void refuseUnknown(const Snapshot& snapshot, const std::string& message,
                                std::string_view argument, const PathViews& known) {
  PathViews names;
  for (const std::string_view path : known) names.push_back(baseNameOf(path));
  PathViews misses;
  for (const std::string_view name : nearMisses(baseNameOf(argument), sortedUnique(std::move(names)))) {
    std::ranges::copy(keepingSuffix(known, name), std::back_inserter(misses));
  }
  if (misses.empty()) throw InputError(message);
  throw InputError(fmt::format("{}; did you mean {}?", message, listOfPaths(snapshot, misses)));
}

/// Prefers `<vector>` to the `debug/vector` beneath it.
PathViews preferringStandardHeader(PathViews paths) {
  if (paths.empty() || !extensionOf(paths.front()).empty()) return paths;
  const std::string_view shortest = *std::ranges::min_element(paths, {}, &std::string_view::size);
  const auto liesBeneath = [&](std::string_view path) { return isWithin(folderOf(shortest), path); };
  return std::ranges::all_of(paths, liesBeneath) ? PathViews{shortest} : paths;
}

PathViews knownEndingIn(const Snapshot& snapshot, const std::string& suffix, const TaskControl& control) {
  PathViews paths = keepingSuffix(scannedPaths(snapshot), suffix);
  // `vector` means the header that the build reads, not an unbuilt library's.
  if (extensionOf(suffix).empty() && !paths.empty()) return preferringStandardHeader(std::move(paths));
  const ResolvedDoxygenGraph& maps = snapshot.maps(control);
  std::ranges::copy_if(maps.endingIn(suffix), std::back_inserter(paths),
                       [&](std::string_view path) { return !maps.isSpelling(path); });
  if (snapshot.indexesWorkspace())
    std::ranges::copy(snapshot.sourceTree(control).endingIn(suffix), std::back_inserter(paths));
  for (const auto& [path, text] : snapshot.replacedTexts()) {
    if (text && hasPathSuffix(path, suffix)) paths.emplace_back(path);
  }
  return sortedUnique(std::move(paths));
}

/// Returns names that are not workspace files: include spellings, and map paths shorter than the argument.
PathViews unbuiltNamesFor(const Snapshot& snapshot, const std::string& name, const TaskControl& control) {
  const UnbuiltFileGraph& unbuilt = snapshot.unbuiltGraph(control);
  if (!unbuilt.neighbours(name, Direction::includers).empty()) return {name};
  PathViews names = unbuilt.maps().endingIn(name);
  if (!names.empty() || isAbsolutePath(name)) return names;
  names = unbuilt.maps().endingIn(baseNameOf(name));
  std::erase_if(names, [&](std::string_view path) { return !hasPathSuffix(name, path); });
  return names;
}

}  // namespace

std::vector<std::string> filesNamed(const Snapshot& snapshot, std::string_view argument,
                                    const TaskControl& control) {
  const std::optional<std::string> spelled = fileSpelledBy(snapshot, argument);
  if (spelled && (looksLikeCode(*spelled) || isAbsolutePath(argument))) return {*spelled};
  const std::string suffix = normalPath(argument);
  PathViews paths = knownEndingIn(snapshot, suffix, control);
  // A map's full path wins as a path from the root does, and so does a file with an unusual name.
  if (spelled && (paths.empty() || std::ranges::count(paths, *spelled) != 0)) return {*spelled};
  if (std::ranges::count(paths, suffix) != 0 && snapshot.maps(control).isFullPath(suffix)) return {suffix};
  if (paths.empty()) paths = unbuiltNamesFor(snapshot, suffix, control);
  if (paths.empty()) paths = snapshot.sourceTree(control).endingIn(suffix);
  return {paths.begin(), paths.end()};
}

std::string resolveFile(const Snapshot& snapshot, std::string_view argument, const TaskControl& control) {
  const std::vector<std::string> files = filesNamed(snapshot, argument, control);
  if (files.size() > 1) refuseAmbiguous(snapshot, argument, {files.begin(), files.end()});
  if (files.empty())
    refuseUnknown(snapshot, fmt::format("unknown file '{}'", argument), argument,
                  knownFiles(snapshot, control));
  return files.front();
}

std::optional<std::string> findScannedFile(const Snapshot& snapshot, std::string_view argument) {
  if (auto spelled = fileSpelledBy(snapshot, argument)) return spelled;
  const PathViews paths = preferringStandardHeader(keepingSuffix(scannedPaths(snapshot), argument));
  if (paths.size() > 1) refuseAmbiguous(snapshot, argument, paths);
  return paths.empty() ? std::nullopt : std::optional<std::string>(paths.front());
}

std::optional<FileId> scannedIdOf(const Snapshot& snapshot, std::string_view path) {
  return snapshot.scan() ? snapshot.scan()->find(path) : std::nullopt;
}

FileId resolveScannedFile(const Snapshot& snapshot, std::string_view argument) {
  const Scan& scan = snapshot.requireScan();
  const std::optional<std::string> path = findScannedFile(snapshot, argument);
  if (const std::optional<FileId> file = path ? scan.find(*path) : std::nullopt) return *file;
  refuseUnknown(snapshot, fmt::format("no unit reads '{}'", argument), argument, scannedPaths(snapshot));
}

PathViews knownFiles(const Snapshot& snapshot, const TaskControl& control) {
  PathViews paths = snapshot.unbuiltGraph(control).files();
  std::ranges::copy(scannedPaths(snapshot), std::back_inserter(paths));
  // The paths come in a few sorted runs, which a merge sort needs fewer comparisons for.
  std::ranges::stable_sort(paths);
  paths.erase(std::unique(paths.begin(), paths.end()), paths.end());
  return paths;
}

std::size_t countInexactUnits(const Scan& scan) {
  std::size_t count = 0;
  for (UnitIndex unit{}; unit < scan.unitCount(); ++unit) count += scan.isExact(unit) ? 0 : 1;
  return count;
}

std::optional<UnitIndex> unitWithId(const Scan& scan, std::string_view id) {
  const std::vector<CompileEntry>& entries = scan.database().entries;
  const auto found = std::ranges::find(entries, id, &CompileEntry::id);
  return found == entries.end() ? std::nullopt
                                : std::optional(static_cast<UnitIndex>(found - entries.begin()));
}

std::vector<UnitIndex> resolveUnits(const Snapshot& snapshot, std::string_view argument) {
  const Scan& scan = snapshot.requireScan();
  if (const auto unit = unitWithId(scan, argument)) return {*unit};
  PathViews sources;
  std::vector<UnitIndex> owners;
  for (const UnitIndex unit : scan.units()) {
    sources.emplace_back(scan.pathOf(scan.sourceOf(unit)));
    for (const FileId source : unitySourcesOf(snapshot, unit)) sources.emplace_back(scan.pathOf(source));
    owners.resize(sources.size(), unit);
  }
  const std::string spelled = fileSpelledBy(snapshot, argument).value_or(std::string(argument));
  const PathViews matches = sortedUnique(keepingSuffix(sources, spelled));
  if (matches.size() > 1) refuseAmbiguous(snapshot, argument, matches);
  if (matches.empty()) {
    refuseUnknown(snapshot, fmt::format("'{}' is neither the id nor the source of a unit", argument),
                  argument, sortedUnique(sources));
  }
  std::vector<UnitIndex> units;
  for (std::size_t at = 0; at < sources.size(); ++at) {
    if (sources[at] == matches.front()) units.push_back(owners[at]);
  }
  return units;
}

UnitIndex contextOf(const Scan& scan, FileId file, std::string_view chosenId) {
  for (const UnitIndex unit : chosenId.empty() ? std::span<const UnitIndex>() : scan.readersOf(file)) {
    if (scan.database().entries[unit].id == chosenId) return unit;
  }
  return scan.nearestReaderOf(file);
}

}  // namespace includelens

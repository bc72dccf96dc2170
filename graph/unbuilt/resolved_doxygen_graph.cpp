#include "graph/unbuilt/resolved_doxygen_graph.hpp"

#include <algorithm>
#include <map>

#include "graph/support/paths.hpp"
#include "graph/support/sorted.hpp"

namespace includelens {
namespace {

using doxygen::MapFileId;

struct SuffixMatch {
  MapFileId id{};
  std::string_view file;     ///< In the workspace.
  std::string_view dropped;  ///< The start of the map's path, which the workspace's lacks.
  std::string_view suffix;
};

/// Matches the longest suffix that the workspace has, since the docs may have been built in another folder.
std::optional<SuffixMatch> matchOf(const doxygen::MappedFile& mapped, const std::string& root,
                                   const SourceTree& tree) {
  const std::string_view path = mapped.path;
  for (std::size_t start = 0;; ++start) {
    const std::string_view suffix = path.substr(start);
    std::vector<std::string_view> matches = tree.endingIn(suffix);
    if (const auto fromRoot = std::ranges::find(matches, joinPath(root, suffix));
        fromRoot != matches.end() && mapped.isFullPath) {
      matches = {*fromRoot};
    }
    if (matches.size() == 1) return SuffixMatch{{}, matches.front(), path.substr(0, start), suffix};
    start = path.find('/', start);
    if (!matches.empty() || start == std::string_view::npos) return std::nullopt;
  }
}

/// `old/a/config.h` is not the workspace's `config.h` if the same maps also have `old/config.h`.
bool outranks(const SuffixMatch& rival, const SuffixMatch& match) {
  if (match.dropped.empty() || isAbsolutePath(rival.dropped) != isAbsolutePath(match.dropped)) return false;
  return rival.dropped.size() < match.dropped.size() ? match.dropped.starts_with(rival.dropped)
                                                     : rival.suffix.size() > match.suffix.size();
}

/// Whether the map's file is a different one outside the workspace, such as a library's `config.h`.
bool sharesOnlyName(const FileSystem& disk, const std::string& mapPath, const SuffixMatch& match,
                    const std::string& root) {
  return isAbsolutePath(mapPath) && match.suffix == baseNameOf(mapPath) &&
         match.file != joinPath(root, match.suffix) && disk.isFile(mapPath);
}

std::vector<std::string> resolvedPaths(const doxygen::MapSet& maps, const std::string& root,
                                       const SourceTree& tree) {
  const FileSystem& disk = tree.disk();
  std::vector<std::string> paths;
  std::map<std::string_view, std::vector<SuffixMatch>> claims;
  for (const doxygen::MappedFile& mapped : maps.files) {
    const auto id = static_cast<MapFileId>(paths.size());
    // On Windows, a path of a Unix machine would be given the current drive.
    const bool isLocal = platform::hasDrives ? rootOf(mapped.path).size() > 1 : isAbsolutePath(mapped.path);
    paths.push_back(isLocal ? disk.realPath(mapped.path) : mapped.path);
    if (mapped.unresolved || isWithin(root, paths.back())) continue;
    if (auto match = matchOf(mapped, root, tree); match && !sharesOnlyName(disk, mapped.path, *match, root)) {
      match->id = id;
      claims[match->file].push_back(*match);
    }
  }
  for (const auto& [file, rivals] : claims) {
    for (const SuffixMatch& match : rivals) {
      const bool beaten = std::ranges::any_of(rivals, [&](const SuffixMatch& rival) {
        return outranks(rival, match) ||
               (rival.id != match.id && maps.files[rival.id].path == maps.files[match.id].path);
      });
      if (!beaten) paths[match.id] = file;
    }
  }
  return paths;
}

}  // namespace

ResolvedDoxygenGraph::ResolvedDoxygenGraph(std::shared_ptr<const doxygen::LoadedMaps> loaded,
                                           const std::string& root, const SourceTree& tree)
    : loaded_(std::move(loaded)), paths_(resolvedPaths(*loaded_, root, tree)), bySuffix_(paths_) {
  for (MapFileId id{}; id < paths_.size(); ++id) ids_[paths_[id]].push_back(id);
}

std::vector<std::string_view> ResolvedDoxygenGraph::files() const {
  std::vector<std::string_view> files;
  for (const auto& [path, ids] : ids_) {
    if (!isSpelling(path)) files.push_back(path);
  }
  return files;
}

std::vector<std::string_view> ResolvedDoxygenGraph::endingIn(std::string_view suffix) const {
  return sortedUnique(bySuffix_.endingIn(suffix));
}

bool ResolvedDoxygenGraph::isSpelling(std::string_view path) const {
  return knows(path) &&
         std::ranges::all_of(idsOf(path), [&](MapFileId id) { return loaded_->files[id].unresolved; });
}

bool ResolvedDoxygenGraph::isFullPath(std::string_view path) const {
  return std::ranges::any_of(idsOf(path), [&](MapFileId id) { return loaded_->files[id].isFullPath; });
}

bool ResolvedDoxygenGraph::isNameShared(std::string_view path) const {
  return !isAbsolutePath(path) &&
         std::ranges::count_if(idsOf(path), [&](MapFileId id) { return !loaded_->files[id].unresolved; }) > 1;
}

std::vector<std::string_view> ResolvedDoxygenGraph::neighbours(std::string_view path,
                                                               Direction direction) const {
  return sortedUnique(pathsIn(&doxygen::Side::direct, path, direction));
}

std::vector<std::string_view> ResolvedDoxygenGraph::reach(std::string_view path, Direction direction) const {
  return pathsIn(&doxygen::Side::reach, path, direction);
}

bool ResolvedDoxygenGraph::isComplete(std::string_view path, Direction direction) const {
  return knows(path) &&
         std::ranges::all_of(idsOf(path), [&](MapFileId id) { return sideOf(id, direction).complete; });
}

std::size_t ResolvedDoxygenGraph::unnamedIncludes(std::string_view path) const {
  std::uint32_t most = 0;
  for (const MapFileId id : idsOf(path)) most = std::max(most, loaded_->files[id].includes.unnamed);
  return most;
}

std::optional<bool> ResolvedDoxygenGraph::includesDirectly(std::string_view includer,
                                                           std::string_view included) const {
  std::optional<bool> verdict;
  for (const MapFileId from : idsOf(includer)) {
    for (const MapFileId to : idsOf(included)) {
      const std::optional<bool> direct = loaded_->includesDirectly(from, to);
      if (direct == true) return true;
      if (direct) verdict = false;
    }
  }
  return verdict;
}

std::span<const MapFileId> ResolvedDoxygenGraph::idsOf(std::string_view path) const {
  const auto found = ids_.find(path);
  return found == ids_.end() ? std::span<const MapFileId>() : found->second;
}

const doxygen::Side& ResolvedDoxygenGraph::sideOf(MapFileId id, Direction direction) const {
  return direction == Direction::includes ? loaded_->files[id].includes : loaded_->files[id].includers;
}

std::vector<std::string_view> ResolvedDoxygenGraph::pathsIn(std::vector<MapFileId> doxygen::Side::* list,
                                                            std::string_view path,
                                                            Direction direction) const {
  std::vector<std::string_view> paths;
  for (const MapFileId id : idsOf(path)) {
    for (const MapFileId other : sideOf(id, direction).*list) paths.emplace_back(paths_[other]);
  }
  return paths;
}

}  // namespace includelens

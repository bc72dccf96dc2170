#include <algorithm>
#include <map>
#include <set>

#include "graph/doxygen/run.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/sorted.hpp"

namespace includelens::doxygen {
namespace {

constexpr MapFileId unnamedFile{UINT32_MAX};

/// Finds the one fuller path that other runs give for a suffix.
class FullerPaths {
public:
  explicit FullerPaths(const std::vector<Run>& runs) {
    for (const Run& run : runs) {
      for (const RunFile& file : run.files) {
        if (!file.unresolved) byBaseName_[baseNameOf(file.path)].insert(file.path);
      }
    }
  }

  /// `suffix` itself unless all the paths that end in it could be one file.
  std::string_view of(std::string_view suffix) const {
    const std::set<std::string_view>& paths = byBaseName_.at(baseNameOf(suffix));
    std::string_view longest = suffix;
    for (const std::string_view path : paths) {
      if (hasPathSuffix(path, longest)) longest = path;
    }
    const bool isUnique = std::ranges::all_of(paths, [&](std::string_view path) {
      return !hasPathSuffix(path, suffix) || hasPathSuffix(longest, path);
    });
    return isUnique ? longest : suffix;
  }

private:
  std::map<std::string_view, std::set<std::string_view>> byBaseName_;
};

struct FileKey {
  std::string_view path;
  bool unresolved = false;
  std::size_t namesake = 0;  ///< Keeps apart the files that one run tells apart but names alike.

  auto operator<=>(const FileKey&) const = default;
};

std::vector<FileKey> keysOf(const Run& run, const FullerPaths& fuller, std::size_t& namesakes) {
  std::vector<FileKey> keys;
  std::map<FileKey, int> uses;
  for (const RunFile& file : run.files) {
    const bool isSettled = file.isFullPath || file.unresolved || file.path.empty();
    ++uses[keys.emplace_back(FileKey{isSettled ? file.path : fuller.of(file.path), file.unresolved})];
  }
  for (std::size_t file = 0; file < keys.size(); ++file) {
    if (uses[keys[file]] == 1 || run.files[file].isFullPath) continue;
    keys[file] = {run.files[file].path, run.files[file].unresolved, ++namesakes};
  }
  return keys;
}

/// Fills `merged.files`, and returns where each run's files went.
std::vector<std::vector<MapFileId>> mergeFiles(const std::vector<Run>& runs, MapSet& merged) {
  const FullerPaths fuller(runs);
  std::size_t namesakes = 0;
  std::vector<std::vector<FileKey>> keys;
  std::vector<FileKey> distinct;
  for (const Run& run : runs) append(distinct, keys.emplace_back(keysOf(run, fuller, namesakes)));
  std::erase_if(distinct, [](const FileKey& key) { return key.path.empty(); });
  sortUnique(distinct);
  for (const FileKey& key : distinct)
    merged.files.push_back({.path = std::string(key.path), .unresolved = key.unresolved});

  std::vector<std::vector<MapFileId>> ids(runs.size());
  for (std::size_t run = 0; run < runs.size(); ++run) {
    for (std::size_t file = 0; file < keys[run].size(); ++file) {
      const FileKey& key = keys[run][file];
      const auto id =
          static_cast<MapFileId>(std::lower_bound(distinct.begin(), distinct.end(), key) - distinct.begin());
      ids[run].push_back(key.path.empty() ? unnamedFile : id);
      if (!key.path.empty()) merged.files[id].isFullPath |= runs[run].files[file].isFullPath;
    }
  }
  return ids;
}

/// Copies one run into the merged set.
class RunMerger {
public:
  RunMerger(const Run& run, const std::vector<MapFileId>& ids, MapSet& merged)
      : run_(run), ids_(ids), merged_(merged) {}

  void add(const RootView& view) {
    const MapFileId root = ids_[view.root];
    if (root == unnamedFile) return;
    const bool forwards = view.direction == Direction::includes;
    Side& side = forwards ? merged_.files[root].includes : merged_.files[root].includers;
    merged_.maps += view.isMap ? 1 : 0;
    side.complete |= view.complete;
    side.unnamed = std::max(side.unnamed, view.unnamed);
    for (const RunFileId file : view.reached)
      addReach(forwards ? root : ids_[file], forwards ? ids_[file] : root);
  }

  void add(const ScopedFindings& scoped) {
    const Findings& findings = scoped.findings;
    Disproofs disproofs{.files = translated(scoped.scope),
                        .boundedIncludes = translated(findings.bounded[0]),
                        .boundedIncluders = translated(findings.bounded[1])};
    std::vector<RunFileId> outsiders = scoped.scope;
    std::erase_if(outsiders,
                  [&](RunFileId file) { return !run_.files[file].external && !run_.files[file].unresolved; });
    disproofs.outsiders = translated(outsiders);
    for (const auto& [from, to] : findings.undecided) disproofs.possible.emplace_back(ids_[from], ids_[to]);
    for (const auto& [from, to] : findings.proved) {
      disproofs.possible.emplace_back(ids_[from], ids_[to]);
      addEdge(ids_[from], ids_[to]);
    }
    sortUnique(disproofs.possible);
    merged_.disproofs.push_back(std::move(disproofs));
  }

private:
  void addReach(MapFileId includer, MapFileId included) {
    if (includer == included) return;
    merged_.files[includer].includes.reach.push_back(included);
    merged_.files[included].includers.reach.push_back(includer);
  }

  void addEdge(MapFileId includer, MapFileId included) {
    if (includer == unnamedFile || included == unnamedFile || includer == included) return;
    merged_.files[includer].includes.direct.push_back(included);
    merged_.files[included].includers.direct.push_back(includer);
    addReach(includer, included);
  }

  std::vector<MapFileId> translated(const std::vector<RunFileId>& files) const {
    std::vector<MapFileId> ids;
    for (const RunFileId file : files) {
      if (ids_[file] != unnamedFile) ids.push_back(ids_[file]);
    }
    return sortedUnique(std::move(ids));
  }

  const Run& run_;
  const std::vector<MapFileId>& ids_;
  MapSet& merged_;
};

}  // namespace

void mergeRuns(const std::vector<Run>& runs, MapSet& merged) {
  const auto ids = mergeFiles(runs, merged);
  for (std::size_t index = 0; index < runs.size(); ++index) {
    RunMerger merger(runs[index], ids[index], merged);
    for (const RootView& view : runs[index].views) merger.add(view);
    for (const ScopedFindings& findings : runs[index].findings) merger.add(findings);
    append(merged.problems, runs[index].problems);
  }
  for (MappedFile& file : merged.files) {
    for (Side* side : {&file.includes, &file.includers}) {
      sortUnique(side->direct);
      sortUnique(side->reach);
      side->reach.shrink_to_fit();
    }
  }
  sortUnique(merged.problems);
}

}  // namespace includelens::doxygen

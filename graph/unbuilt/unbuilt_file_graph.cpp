#include "graph/unbuilt/unbuilt_file_graph.hpp"

#include <algorithm>
#include <map>

#include "graph/support/paths.hpp"
#include "graph/support/sorted.hpp"

namespace includelens {
namespace {

constexpr std::size_t maxEditedFiles = 200;

const Database* databaseOf(const UnbuiltEvidence& evidence) {
  return evidence.scan ? &evidence.scan->database() : nullptr;
}

/// The database names these, so they are read whatever their names, and even if git ignores them.
std::span<const std::string> foreignSourcesOf(const UnbuiltEvidence& evidence) {
  return evidence.scan ? evidence.scan->database().foreignSources : std::span<const std::string>();
}

/// Whether each name still matches the same file, unless a file of that name has come or gone.
bool matchesAlike(const UnbuiltEvidence& now, const UnbuiltEvidence& before) {
  return (now.maps == before.maps || now.maps->resolvesLike(*before.maps)) &&
         databaseOf(now) == databaseOf(before);
}

/// Whether a folder that the tree leaves out, such as the build's, has come or gone with all that is in it.
bool changesUnlistedFolder(const std::string& path, const UnbuiltEvidence& now,
                           const UnbuiltEvidence& before) {
  if (!before.scan || before.isScanned(path) || holds(now.tree->folders(), path)) return false;
  const auto pathOf = [&](FileId file) { return std::string_view(before.scan->pathOf(file)); };
  const auto next = std::ranges::lower_bound(before.scan->files(), joinPath(path, ""), {}, pathOf);
  return (next != before.scan->files().end() && isWithin(path, pathOf(*next))) ||
         now.tree->disk().isFolder(path);
}

std::vector<std::string> filesInOnlyOne(const SourceTree& one, const SourceTree& other) {
  std::vector<std::string> files;
  if (&one != &other)
    std::ranges::set_symmetric_difference(one.files(), other.files(), std::back_inserter(files));
  return files;
}

std::vector<std::string_view> filesThatLeftTheScan(const UnbuiltEvidence& now,
                                                   const UnbuiltEvidence& before) {
  if (!before.scan) return {};
  const auto pathsIn = [](const Scan* scan) {
    std::vector<std::string_view> paths;
    for (const FileId file : scan != nullptr ? std::span(scan->files()) : std::span<const FileId>())
      paths.emplace_back(scan->pathOf(file));
    return paths;
  };
  // Scans mostly share the text of their paths, which then need not be compared.
  const auto precedes = [](std::string_view one, std::string_view other) {
    return one.data() != other.data() && one < other;
  };
  std::vector<std::string_view> left;
  std::ranges::set_difference(pathsIn(before.scan.get()), pathsIn(now.scan.get()), std::back_inserter(left),
                              precedes);
  return left;
}

bool stillMatches(const TextLayer::File& file, NameMatcher& matcher) {
  return !file.lines ||
         std::ranges::equal(file.lines->includes, file.includes,
                            [&](const TextLines::Include& include, const Neighbour& edge) {
                              return matcher.match(file.path, include.name, include.style) == edge.path;
                            });
}

}  // namespace

UnbuiltFileGraph::UnbuiltFileGraph(UnbuiltEvidence evidence, const UnbuiltFileGraph* earlier,
                                   const std::vector<std::string>& touched, const TaskControl& control)
    : evidence_(std::move(evidence)) {
  const std::set<std::string> stale =
      earlier != nullptr ? staleFiles(*earlier, touched) : std::set<std::string>();
  const auto changesFolder = [&](const std::string& path) {
    return changesUnlistedFolder(path, evidence_, earlier->evidence_);
  };
  if (earlier != nullptr && matchesAlike(evidence_, earlier->evidence_) &&
      std::ranges::none_of(touched, changesFolder) &&
      stale.size() + earlier->edits_->files().size() <= maxEditedFiles) {
    patch(*earlier, stale, control);
  } else {
    rebuild(earlier, stale, control);
  }
}

bool UnbuiltFileGraph::wantsText(const std::string& path) const {
  if (evidence_.isScanned(path)) return false;
  const auto replacement = evidence_.replaced.find(path);
  if (replacement != evidence_.replaced.end()) return replacement->second != nullptr;
  if (std::ranges::binary_search(foreignSourcesOf(evidence_), path)) return tree().disk().isFile(path);
  return coversWorkspace() && tree().contains(path);
}

std::set<std::string> UnbuiltFileGraph::staleFiles(const UnbuiltFileGraph& earlier,
                                                   const std::vector<std::string>& touched) const {
  std::set<std::string> stale;
  const std::vector<std::string>& files = tree().files();
  const std::vector<std::string> cameOrWent = filesInOnlyOne(tree(), earlier.tree());
  std::unordered_set<std::string_view> namesInDoubt;
  for (const std::string& path : cameOrWent) {
    namesInDoubt.insert(baseNameOf(path));
    if (coversWorkspace()) stale.insert(path);
  }
  NameMatcher matcher(evidence_);
  for (const std::string& path : touched) {
    // A file that the tree leaves out, such as an ignored one, can still be what an include means.
    if (!tree().contains(path) && !(evidence_.isScanned(path) && earlier.evidence_.isScanned(path)))
      namesInDoubt.insert(baseNameOf(path));
    if (earlier.entryOf(path) != nullptr || evidence_.replaced.contains(path)) stale.insert(path);
    const std::string folder = joinPath(path, "");
    for (auto file = std::ranges::lower_bound(files, folder);
         file != files.end() && file->starts_with(folder); ++file) {
      const TextLayer::File* entry = earlier.entryOf(*file);
      if (entry != nullptr && entry->lines && entry->lines->stamp != tree().disk().statusOf(*file).stamp)
        stale.insert(*file);
    }
  }
  for (const auto& layer : {earlier.base_, earlier.edits_}) {
    for (const std::string_view includer : layer->includersOfAny(namesInDoubt)) {
      if (!stillMatches(*earlier.entryOf(includer), matcher)) stale.emplace(includer);
    }
  }
  for (const std::string_view path : filesThatLeftTheScan(evidence_, earlier.evidence_)) {
    const TextLayer::File* entry = earlier.entryOf(path);
    if (entry != nullptr && !entry->lines) stale.emplace(path);
  }
  return stale;
}

void UnbuiltFileGraph::rebuild(const UnbuiltFileGraph* earlier, const std::set<std::string>& stale,
                               const TaskControl& control) {
  std::set<std::string> named(foreignSourcesOf(evidence_).begin(), foreignSourcesOf(evidence_).end());
  for (const auto& [path, text] : evidence_.replaced) named.insert(path);
  std::vector<std::string> paths;
  std::ranges::set_union(named,
                         coversWorkspace() ? std::span(tree().files()) : std::span<const std::string>(),
                         std::back_inserter(paths));

  std::vector<TextLayer::File> files(paths.size());
  parallelFor(control, earlier != nullptr ? "" : "Reading other files", paths.size(),
              [&](std::size_t index, unsigned) {
                TextLayer::File& file = files[index];
                file.path = std::move(paths[index]);
                if (!wantsText(file.path)) return;
                const TextLayer::File* before =
                    earlier != nullptr && !stale.contains(file.path) ? earlier->entryOf(file.path) : nullptr;
                file.lines = before != nullptr && before->lines
                                 ? before->lines
                                 : TextLines::of(file.path, evidence_.fileSystem());
              });
  base_ = std::make_shared<TextLayer>(std::move(files), evidence_, control);
  edits_ = std::make_shared<TextLayer>(std::vector<TextLayer::File>(), evidence_, control);
}

void UnbuiltFileGraph::patch(const UnbuiltFileGraph& earlier, const std::set<std::string>& stale,
                             const TaskControl& control) {
  base_ = earlier.base_;
  edits_ = earlier.edits_;
  std::map<std::string, std::shared_ptr<const TextLines>> edited;
  NameMatcher matcher(evidence_);
  for (const std::string& path : stale) {
    auto lines = wantsText(path) ? TextLines::of(path, evidence_.fileSystem()) : nullptr;
    const TextLayer::File* before = earlier.entryOf(path);
    const bool same =
        before != nullptr && (lines && before->lines ? *lines == *before->lines : lines == before->lines);
    if (!same || !stillMatches(*before, matcher)) edited[path] = std::move(lines);
  }
  if (edited.empty()) return;
  for (const TextLayer::File& file : edits_->files()) edited.emplace(file.path, file.lines);
  std::vector<TextLayer::File> files;
  for (auto& [path, lines] : edited) files.push_back({path, std::move(lines)});
  edits_ = std::make_shared<TextLayer>(std::move(files), evidence_, control);
}

const TextLayer::File* UnbuiltFileGraph::entryOf(std::string_view path) const {
  const TextLayer::File* edited = edits_->find(path);
  return edited != nullptr ? edited : base_->find(path);
}

const TextLayer::File* UnbuiltFileGraph::textOf(std::string_view path) const {
  const TextLayer::File* file = entryOf(path);
  return file != nullptr && file->lines && !evidence_.isScanned(path) ? file : nullptr;
}

const TextLines* UnbuiltFileGraph::linesOf(std::string_view path) const {
  const TextLayer::File* file = textOf(path);
  return file != nullptr ? file->lines.get() : nullptr;
}

bool UnbuiltFileGraph::isSpelling(std::string_view path) const {
  return maps().knows(path) ? maps().isSpelling(path) : !isAbsolutePath(path);
}

std::vector<Neighbour> UnbuiltFileGraph::neighbours(std::string_view path, Direction direction) const {
  std::vector<Neighbour> edges;
  if (direction == Direction::includes) {
    if (const TextLayer::File* file = textOf(path)) return file->includes;
    if (evidence_.isScanned(path)) return edges;
    for (const std::string_view other : maps().neighbours(path, direction))
      edges.push_back({other, 0, Origin::map});
    return edges;
  }
  for (const Neighbour& edge : base_->includersOf(path)) {
    if (edits_->find(edge.path) == nullptr) edges.push_back(edge);
  }
  std::ranges::copy(edits_->includersOf(path), std::back_inserter(edges));
  for (const std::string_view other : maps().neighbours(path, direction)) {
    if (!hasText(other)) edges.push_back({other, 0, Origin::map});
  }
  std::erase_if(edges, [&](const Neighbour& edge) { return evidence_.isScanned(edge.path); });
  std::ranges::stable_sort(edges, {}, &Neighbour::path);
  return edges;
}

// With the whole workspace indexed, text follows every route that a map could know. A lone buffer overrules
// its map only once it has lost an include that the map proves.
bool UnbuiltFileGraph::mapsApplyTo(std::string_view path) const {
  const TextLayer::File* file = textOf(path);
  if (file == nullptr) return !evidence_.isScanned(path);
  if (coversWorkspace() || file->includes.empty()) return false;
  return std::ranges::all_of(maps().neighbours(path, Direction::includes), [&](std::string_view drawn) {
    return maps().isSpelling(drawn) ||
           std::ranges::find(file->includes, drawn, &Neighbour::path) != file->includes.end();
  });
}

std::vector<std::string_view> UnbuiltFileGraph::provedReach(std::string_view path,
                                                            Direction direction) const {
  std::vector<std::string_view> reach = maps().reach(path, direction);
  if (direction == Direction::includers) {
    std::erase_if(reach, [&](std::string_view includer) { return !mapsApplyTo(includer); });
  } else if (!reach.empty() && !mapsApplyTo(path)) {
    reach.clear();
  }
  return reach;
}

bool UnbuiltFileGraph::mayIncludeDirectly(std::string_view includer, std::string_view included) const {
  return maps().knows(includer) && !hasText(includer) && !evidence_.isScanned(includer) &&
         maps().includesDirectly(includer, included) != false;
}

std::vector<std::string_view> UnbuiltFileGraph::files() const {
  std::vector<std::string_view> files = maps().files();
  std::erase_if(files, [&](std::string_view path) { return hasText(path) || evidence_.isScanned(path); });
  for (const auto& layer : {base_, edits_}) {
    for (const TextLayer::File& file : layer->files()) {
      const bool hidden = layer == base_ && edits_->find(file.path) != nullptr;
      if (file.lines && !hidden && !evidence_.isScanned(file.path)) files.emplace_back(file.path);
    }
  }
  return files;
}

std::vector<Problem> UnbuiltFileGraph::problems() const {
  std::vector<Problem> problems = maps().loaded()->problems;
  std::ranges::copy(tree().problems(), std::back_inserter(problems));
  for (const auto& layer : {base_, edits_}) {
    for (const TextLayer::File* file : layer->unreadable()) {
      if (textOf(file->path) == file) problems.push_back({file->path, 0, file->lines->failure});
    }
  }
  return problems;
}

std::vector<std::string> UnbuiltFileGraph::findChangesOnDisk(const FolderFilter& suspect) const {
  std::vector<std::string> changes;
  for (const auto& layer : {base_, edits_}) {
    for (const TextLayer::File& file : layer->files()) {
      if (!suspect(folderOf(file.path)) || !file.lines || !file.lines->stamp) continue;
      if (layer == base_ && edits_->find(file.path) != nullptr) continue;
      if (file.lines->stamp != tree().disk().statusOf(file.path).stamp) changes.push_back(file.path);
    }
  }
  return changes;
}

}  // namespace includelens

// The graph of a Project: its files and their links.
#include "graph/merged/merged_graph.hpp"

#include <algorithm>

#include "graph/merged/unbuilt_files.hpp"
#include "graph/names/name_index.hpp"
#include "graph/project/setting_tables.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/words.hpp"

namespace includelens::advice {

Project::Project(const Snapshot& snapshot, std::optional<FileId> focus, const TaskControl& control)
    : scan_(snapshot.scan()),
      ownership_(snapshot.ownership()),
      settings_(snapshot.settingTables().advice),
      ids_(snapshot.requireScan().files()) {
  EditPolicy policy(snapshot, control);
  searchesLike_ = scan_->searchClasses(control);
  classifyFiles();
  linkFiles();
  addWrittenIds();
  addUnbuiltFiles(snapshot, focus, control);
  applyPolicy(policy);
  weighFiles(control);
  findTangles();
  findReach(control);
  findPossibleReach(control);
  readFiles(snapshot.names(), focus, control);
  inheritPragmas();
  findIncludable();
}

std::optional<FileId> Project::find(std::string_view path) const {
  const auto unbuilt = std::ranges::lower_bound(unbuiltPaths_, path, std::less());
  if (unbuilt == unbuiltPaths_.end() || *unbuilt != path) return scan_->find(path);
  return static_cast<FileId>(capacity() - (unbuiltPaths_.end() - unbuilt));
}

const std::string& Project::pathOf(FileId file) const {
  if (file >= capacity()) return scan_->pathOf(file);
  const std::size_t fromEnd = capacity() - file;
  if (fromEnd <= unbuiltPaths_.size()) return unbuiltPaths_[unbuiltPaths_.size() - fromEnd];
  const std::size_t fromUnbuilt = fromEnd - unbuiltPaths_.size();
  return scan_->pathOf(
      fromUnbuilt <= writtenHeaders_.size() ? writtenHeaders_[writtenHeaders_.size() - fromUnbuilt] : file);
}

std::span<const Link> Project::linksAt(FileLine line) const {
  return std::ranges::equal_range(files_[line.file].links, line.line, {}, &Link::line);
}

FileId Project::targetAt(FileLine line) const {
  const std::span<const Link> links = linksAt(line);
  return links.empty() ? noFile : links.front().target;
}

std::uint32_t Project::lineBringing(FileId source, FileId file) const {
  const std::vector<Link>& links = files_[source].links;
  const auto link = std::ranges::find_if(
      links, [&](const Link& one) { return one.line > 0 && files_[one.target].reach.has(file); });
  return link == links.end() ? anyLine : link->line;
}

bool Project::areConfiguredApart(FileId one, FileId other) const {
  const std::set<std::string_view>& ones = files_[one].configurations;
  const std::set<std::string_view>& others = files_[other].configurations;
  return !ones.empty() && !others.empty() && std::ranges::find_first_of(ones, others) == ones.end();
}

std::span<const FileId> Project::standardHeadersNamed(std::string_view name) const {
  const auto found = standardHeaders_.find(name);
  return found == standardHeaders_.end() ? std::span<const FileId>() : found->second;
}

VisibleFile Project::visibleFile(FileId file) const {
  return {pathOf(file), *files_[file].names, files_[file].own, files_[file].isStandard};
}

std::string Project::shownPath(FileId file) const { return std::string(displayPath(root(), pathOf(file))); }

std::set<UnitIndex> Project::searchContextsOf(FileId file) const {
  std::set<UnitIndex> units;
  for (const UnitIndex reader : scan_->readersOf(file)) units.insert(searchesLike_[reader]);
  return units;
}

void Project::classifyFiles() {
  FileId last{};
  for (const FileId file : scan_->files()) last = std::max(last, file);
  for (const UnitIndex unit : scan_->units()) last = std::max(last, scan_->sourceOf(unit));
  files_.resize(last + std::size_t{1});
  for (const UnitIndex unit : scan_->units()) ++files_[scan_->sourceOf(unit)].units;

  for (const UnitIndex unit : scan_->units()) {
    if (scan_->setups().setupFor(scan_->database().entries[unit]).toolchain->dialect().cplusplus) continue;
    for (const FileId file : scan_->filesOf(unit)) files_[file].isReadAsC = true;
  }

  for (const FileId id : ids_) {
    files_[id].stamp = scan_->stampOf(id);
    classify(id);
    if (scan_->database().configurations.empty()) continue;
    for (const UnitIndex reader : scan_->readersOf(id))
      files_[id].configurations.insert(scan_->database().entries[reader].configuration);
  }
}

void Project::classify(FileId id) {
  ProjectFile& file = files_[id];
  const std::string& path = pathOf(id);
  const Owner owner = ownership_.ownerOf(path);
  file.own = owner == Owner::project || owner == Owner::generated || file.units > 0 || file.unbuilt;
  file.isSource = file.units > 0 || (file.own && hasSourceExtension(path));
  file.isStandard = !file.own && ownership_.isStandardHeader(path);
  if (file.isStandard) standardHeaders_[baseNameOf(path)].push_back(id);
}

void Project::applyPolicy(EditPolicy& policy) {
  for (const FileId id : ids_) {
    ProjectFile& file = files_[id];
    const std::string& path = pathOf(id);
    if (!ownership_.isProjectFile(path)) continue;
    file.isIgnored = settings_.ignore.matches(shownPath(id));
    file.editable = !file.isIgnored && !scan_->database().isForeign(path) && !policy.isIgnoredByGit(path);
    file.isPublic = file.editable && !file.isSource && policy.isPublic(path);
  }
}

void Project::addWrittenIds() {
  static const auto noNames = std::make_shared<const FileNames>("", noFile, true);
  for (const FileId id : ids_) {
    if (!files_[id].isStandard) continue;
    files_[id].asWritten = static_cast<FileId>(files_.size());
    files_.push_back({.names = noNames});
    writtenHeaders_.push_back(id);
  }
}

void Project::addUnbuiltFiles(const Snapshot& snapshot, std::optional<FileId> focus,
                              const TaskControl& control) {
  const std::vector<InactiveInclude> inactive = inactiveIncludesOf(snapshot, searchesLike_, control);
  std::vector<FileId> affected = focus ? std::vector{*focus} : ids_;
  std::erase_if(affected, [this](FileId id) { return !files_[id].own; });
  std::set<FileId> seen(affected.begin(), affected.end());
  for (std::size_t next = 0; next < affected.size(); ++next) {
    for (const FileLine at : files_[affected[next]].includedAt) {
      if (seen.insert(at.file).second) affected.push_back(at.file);
    }
  }
  const std::vector<UnbuiltFile> unbuilt = unbuiltFilesAround(snapshot, affected, inactive, control);
  for (const UnbuiltFile& file : unbuilt) {
    ids_.push_back(static_cast<FileId>(files_.size()));
    files_.push_back({.unbuilt = true, .stamp = snapshot.fileSystem().statusOf(file.path).stamp});
    unbuiltPaths_.push_back(file.path);
  }
  const bool hasC = std::ranges::any_of(files_, &ProjectFile::isReadAsC);
  for (const UnbuiltFile& file : unbuilt) {
    const FileId id = *find(file.path);
    classify(id);
    files_[id].libraryNames = file.libraryNames;
    files_[id].isReadAsC = isAmong(extensionOf(file.path), hasC ? ".c .h" : ".c");
    for (const UnbuiltFile::Include& include : file.includes) {
      const FileId target = *find(include.target);
      files_[id].links.push_back({target, include.line});
      files_[target].includedAt.push_back({id, include.line});
    }
  }
  for (const InactiveInclude& include : inactive) {
    const FileId target = *find(include.target);
    files_[include.at.file].inactiveLinks.push_back({target, include.at.line, true});
    files_[target].inactivelyIncludedAt.push_back(include.at);
  }
}

void Project::weighFiles(const TaskControl& control) {
  std::vector sums(control.workersFor(scan_->unitCount()), std::vector<std::int64_t>(capacity()));
  parallelFor(control, "Weighing files", scan_->unitCount(), [&](std::size_t unit, unsigned worker) {
    const UnitGraph graph = scan_->graphOf(static_cast<UnitIndex>(unit));
    for (const UnitGraph::Entry& entry : graph.entries) sums[worker][entry.file] += entry.codeBytes;
  });
  for (const FileId file : scan_->files()) {
    std::int64_t total = 0;
    for (const std::vector<std::int64_t>& sum : sums) total += sum[file];
    files_[file].ownBytes = total / std::ssize(scan_->readersOf(file));
    codeBytes_ += total;
  }
}

FileSet Project::filesBearingOn(std::optional<FileId> focus) const {
  FileSet chosen;
  for (const FileId id : ids_) {
    if (!focus || id == *focus) chosen.add(id);
    // A repair may add these to a file that did not reach them.
    if (files_[id].isStandard || (files_[id].own && isForwardHeader(pathOf(id))))
      chosen.addAll(possibleReachOf(id));
    if (focus && possibleReachOf(id).has(*focus)) chosen.addAll(possibleReachOf(id));
  }
  return chosen;
}

void Project::linkFiles() {
  for (const ScannedEdge& edge : scan_->edges()) {
    if (!files_[edge.from].own) {
      files_[edge.to].includedByLibrariesAt.push_back({edge.from, edge.line});
      continue;
    }
    files_[edge.from].links.push_back({.target = edge.to, .line = edge.line, .forced = edge.line == 0});
    files_[edge.to].includedAt.push_back({edge.from, edge.line});
  }
  // Ids depend on the order in which threads met the files; advice must not.
  const auto placeOf = [&](FileLine at) {
    return std::pair(std::string_view(scan_->pathOf(at.file)), at.line);
  };
  for (ProjectFile& file : files_) {
    std::ranges::sort(file.includedAt, {}, placeOf);
    std::ranges::sort(file.includedByLibrariesAt, {}, placeOf);
  }
}

bool Project::isPlainInclude(FileLine at, bool ofOwnFile) {
  ProjectFile& includer = files_[at.file];
  if (!includer.indexed && includer.layout.includes.empty()) {
    const std::string text = textOf(at.file);
    includer.layout = layoutOf(text, tokenizeCode(text));
  }
  const PlacedInclude* include = includer.layout.includeAt(at.line);
  return include && !include->inBraces && (ofOwnFile || !include->conditional) &&
         include->style != IncludeStyle::computed;
}

void Project::findIncludable() {
  for (const FileId id : scan_->files()) {
    ProjectFile& file = files_[id];
    if (!file.indexed) continue;
    // Indexed includers are tried first, as any other has to be read from disk.
    const auto isPlainIn = [&](bool indexed) {
      return std::ranges::any_of(file.includedAt, [&](FileLine at) {
        return files_[at.file].indexed == indexed && isPlainInclude(at, file.own);
      });
    };
    file.includable = (file.isStandard || isPlainIn(true) || isPlainIn(false)) &&
                      (!file.own || (scan_->isGuarded(id) && hasHeaderName(scan_->pathOf(id))));
    if (file.includable) includable_.push_back(id);
  }
  std::ranges::stable_sort(includable_, {},
                           [&](FileId id) { return std::pair(files_[id].reachBytes, files_[id].rank); });
}

}  // namespace includelens::advice

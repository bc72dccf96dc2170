#include "graph/merged/merged_graph.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "graph/merged/unbuilt_files.hpp"
#include "graph/names/name_index.hpp"
#include "graph/scan/limits.hpp"
#include "graph/support/encoding.hpp"
#include "graph/support/input_error.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/words.hpp"

namespace includelens {

MergedGraph::MergedGraph(const Snapshot& snapshot, const GraphScope& scope, const TaskControl& control)
    : scan_(snapshot.scan()),
      ownership_(snapshot.ownership()),
      searchesLike_(snapshot.requireScan().searchClasses(control)) {
  addScannedFiles();
  linkFiles();
  addWrittenIds();
  addUnbuiltFiles(snapshot, scope, control);
  weighFiles(control);
  findTangles();
  findReach(control);
}

std::optional<NodeId> MergedGraph::find(std::string_view path) const {
  const auto unbuilt = std::ranges::lower_bound(unbuiltPaths_, path, std::less());
  if (unbuilt == unbuiltPaths_.end() || *unbuilt != path) return scan_->find(path);
  return static_cast<NodeId>(capacity() - (unbuiltPaths_.end() - unbuilt));
}

const std::string& MergedGraph::pathOf(NodeId file) const {
  if (file < firstAddedId_) return scan_->pathOf(scanned(file));
  const std::size_t added = file - firstAddedId_;
  return added < writtenHeaders_.size() ? scan_->pathOf(writtenHeaders_[added])
                                        : unbuiltPaths_[added - writtenHeaders_.size()];
}

const std::vector<NameKey>* MergedGraph::libraryNamesAt(NodeLine line) const {
  const auto found = libraryNames_.find(line);
  return found == libraryNames_.end() ? nullptr : found->second.get();
}

std::span<const NodeLink> MergedGraph::linksAt(NodeLine line) const {
  return std::ranges::equal_range(nodes_[line.file].links, line.line, {}, &NodeLink::line);
}

NodeId MergedGraph::targetAt(NodeLine line) const {
  const std::span<const NodeLink> links = linksAt(line);
  return links.empty() ? noFile : links.front().target;
}

std::uint32_t MergedGraph::lineBringing(NodeId source, NodeId file) const {
  const std::vector<NodeLink>& links = nodes_[source].links;
  const auto link = std::ranges::find_if(
      links, [&](const NodeLink& one) { return one.line > 0 && nodes_[one.target].reach.has(file); });
  return link == links.end() ? anyLine : link->line;
}

bool MergedGraph::areConfiguredApart(NodeId one, NodeId other) const {
  if (scan_->database().configurations.empty()) return false;
  const auto configurationsOf = [this](NodeId file) {
    std::set<std::string_view> names;
    for (const UnitIndex reader : readersOf(file))
      names.insert(scan_->database().entries[reader].configuration);
    return names;
  };
  const std::set<std::string_view> ones = configurationsOf(one);
  const std::set<std::string_view> others = configurationsOf(other);
  return !ones.empty() && !others.empty() && std::ranges::find_first_of(ones, others) == ones.end();
}

std::string MergedGraph::shownPath(NodeId file) const {
  return std::string(displayPath(root(), pathOf(file)));
}

std::set<UnitIndex> MergedGraph::searchContextsOf(NodeId file) const {
  std::set<UnitIndex> units;
  for (const UnitIndex reader : readersOf(file)) units.insert(searchesLike_[reader]);
  return units;
}

void MergedGraph::addScannedFiles() {
  FileId last{};
  for (const FileId file : scan_->files()) last = std::max(last, file);
  for (const UnitIndex unit : scan_->units()) last = std::max(last, scan_->sourceOf(unit));
  firstAddedId_ = last + std::size_t{1};
  nodes_.resize(firstAddedId_);
  for (const UnitIndex unit : scan_->units()) ++nodes_[scan_->sourceOf(unit)].units;

  for (const UnitIndex unit : scan_->units()) {
    if (scan_->setups().setupFor(scan_->database().entries[unit]).toolchain->dialect().cplusplus) continue;
    for (const NodeId file : scan_->filesOf(unit)) nodes_[file].isReadAsC = true;
  }

  stamps_.resize(capacity());
  for (const FileId id : scan_->files()) {
    ids_.emplace_back(id);
    stamps_[id] = scan_->stampOf(id);
    classify(id);
  }
}

void MergedGraph::classify(NodeId id) {
  Node& file = nodes_[id];
  const std::string& path = pathOf(id);
  const Owner owner = ownership_.ownerOf(path);
  file.own = owner == Owner::project || owner == Owner::generated || file.units > 0 || file.unbuilt;
  file.isSource = file.units > 0 || (file.own && hasSourceExtension(path));
  file.isStandard = !file.own && ownership_.isStandardHeader(path);
}

void MergedGraph::addWrittenIds() {
  for (const FileId id : scan_->files()) {
    if (!nodes_[id].isStandard) continue;
    nodes_[id].asWritten = static_cast<NodeId>(nodes_.size());
    nodes_.emplace_back();
    stamps_.emplace_back();
    writtenHeaders_.push_back(id);
  }
}

void MergedGraph::addUnbuiltFiles(const Snapshot& snapshot, const GraphScope& scope,
                                  const TaskControl& control) {
  const std::vector<InactiveInclude> inactive = inactiveIncludesOf(snapshot, searchesLike_, control);
  std::vector<FileId> affected = scope.focus ? std::vector{*scope.focus} : scan_->files();
  std::erase_if(affected, [&](NodeId id) { return !scope.hasUnbuiltIncluders || !nodes_[id].own; });
  std::set<NodeId> seen(affected.begin(), affected.end());
  for (std::size_t next = 0; next < affected.size(); ++next) {
    for (const NodeLine at : nodes_[affected[next]].includedAt) {
      if (seen.insert(at.file).second) affected.push_back(scanned(at.file));
    }
  }
  const std::vector<UnbuiltFile> unbuilt = unbuiltFilesAround(snapshot, affected, inactive, control);
  for (const UnbuiltFile& file : unbuilt) {
    ids_.push_back(static_cast<NodeId>(nodes_.size()));
    nodes_.push_back({.unbuilt = true});
    stamps_.push_back(snapshot.fileSystem().statusOf(file.path).stamp);
    unbuiltPaths_.push_back(file.path);
  }
  const bool hasC = std::ranges::any_of(nodes_, &Node::isReadAsC);
  for (const UnbuiltFile& file : unbuilt) {
    const NodeId id = *find(file.path);
    classify(id);
    for (const auto& [line, names] : file.libraryNames) libraryNames_[{id, line}] = names;
    nodes_[id].isReadAsC = isAmong(extensionOf(file.path), hasC ? ".c .h" : ".c");
    for (const UnbuiltFile::Include& include : file.includes) {
      const NodeId target = *find(include.target);
      nodes_[id].links.push_back({target, include.line});
      nodes_[target].includedAt.push_back({id, include.line});
    }
  }
  for (const InactiveInclude& include : inactive) {
    const NodeId target = *find(include.target);
    nodes_[include.at.file].inactiveLinks.push_back({target, include.at.line, true});
    nodes_[target].inactivelyIncludedAt.push_back({include.at.file, include.at.line});
  }
}

void MergedGraph::weighFiles(const TaskControl& control) {
  std::vector sums(control.workersFor(scan_->unitCount()), std::vector<Cost>(capacity()));
  parallelFor(control, "Weighing files", scan_->unitCount(), [&](std::size_t unit, unsigned worker) {
    const UnitGraph graph = scan_->graphOf(static_cast<UnitIndex>(unit));
    for (const UnitGraph::Entry& entry : graph.entries) sums[worker][entry.file] += entry.sizePerEntry();
  });
  for (const NodeId file : scan_->files()) {
    Cost total;
    for (const std::vector<Cost>& sum : sums) total += sum[file];
    const Cost average = total / std::ssize(readersOf(file));
    nodes_[file].ownBytes = average.codeBytes;
    nodes_[file].ownSeconds = average.seconds;
    total_ += total;
  }
}

NodeSet MergedGraph::filesBearingOn(std::optional<NodeId> focus) const {
  NodeSet chosen;
  for (const NodeId id : ids_) {
    if (!focus || id == *focus) chosen.add(id);
    // A repair may add these to a file that did not reach them.
    if (nodes_[id].isStandard || (nodes_[id].own && isForwardHeader(pathOf(id))))
      chosen.addAll(possibleReachOf(id));
    if (focus && possibleReachOf(id).has(*focus)) chosen.addAll(possibleReachOf(id));
  }
  return chosen;
}

void MergedGraph::linkFiles() {
  for (const ScannedEdge& edge : scan_->edges()) {
    if (!nodes_[edge.from].own) {
      nodes_[edge.to].includedByLibrariesAt.push_back({edge.from, edge.line});
      continue;
    }
    nodes_[edge.from].links.push_back({.target = edge.to, .line = edge.line, .forced = edge.line == 0});
    nodes_[edge.to].includedAt.push_back({edge.from, edge.line});
  }
  // Ids depend on the order in which threads met the files; advice must not.
  const auto placeOf = [&](NodeLine at) { return std::pair(std::string_view(pathOf(at.file)), at.line); };
  for (Node& file : nodes_) {
    std::ranges::sort(file.includedAt, {}, placeOf);
    std::ranges::sort(file.includedByLibrariesAt, {}, placeOf);
  }
}

void MergedGraph::requireUnchanged(NodeId file) const {
  const FileStatus status = scan_->fileSystem().statusOf(pathOf(file));
  if (status.kind == FileKind::other || status.stamp == stamps_[file]) return;
  throw InputError(
      fmt::format("{} was {} while the edits were being planned, so they may not apply. Try again.",
                  shownPath(file), status.kind == FileKind::missing ? "deleted" : "changed"));
}

std::string MergedGraph::bytesOf(NodeId file) const {
  std::string bytes;
  try {
    scan_->fileSystem().readFileInto(pathOf(file), scan::limits::sourceBytes, bytes);
  } catch (const InputError&) {
    bytes.clear();
  }
  requireUnchanged(file);
  return bytes;
}

std::string MergedGraph::textOf(NodeId file) const {
  std::string text = bytesOf(file);
  try {
    decodeText(text);
  } catch (const InputError&) {
    text.clear();
  }
  return text;
}

}  // namespace includelens

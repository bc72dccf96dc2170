#include "graph/names/unit_visibility.hpp"

#include <algorithm>

#include "graph/model/unit_walk.hpp"
#include "graph/support/sorted.hpp"

namespace includelens {
namespace {

std::vector<FileId> visibleIn(const UnitGraph& graph, const UnitWalk& walk, FileId viewer) {
  std::vector<FileId> files;
  for (const UnitGraph::Entry& entry : graph.entries) {
    if (entry.file == viewer) break;
    files.push_back(entry.file);
  }
  for (const EntryIndex entry : walk.reached()) files.push_back(graph.entries[entry].file);
  return sortedUnique(std::move(files));
}

}  // namespace

std::vector<FileId> filesVisibleFrom(const Scan& scan, FileId file, UnitIndex unit) {
  const UnitGraph graph = scan.graphOf(unit);
  return visibleIn(graph, UnitWalk(graph, entriesOf(graph, file)), file);
}

UnitVisibility::UnitVisibility(const NameIndex& index, FileId viewer, UnitIndex unit,
                               const TaskControl& control)
    : index_(index), viewer_(viewer) {
  const Scan& scan = index.scan();
  const UnitGraph graph = scan.graphOf(unit);
  const UnitWalk walk(graph, entriesOf(graph, viewer));
  const std::vector<FileId> visible = visibleIn(graph, walk, viewer);
  index.add(visible, control);
  std::vector<const FileNames*> names;
  const auto addFile = [&](FileId id, NodeSet& set) {
    const auto [slot, added] = files_.try_emplace(id);
    if (!added) return;
    File& file = slot->second;
    file = {id, index.namesOf(id), index.isOwn(id)};
    file.isStandard = !file.isOwn && index.ownership().isStandardHeader(scan.pathOf(id));
    names.push_back(file.names.get());
    set.add(id);
    if (file.isStandard) standardHeaders_[baseNameOf(scan.pathOf(id))].push_back(id);
  };
  // Ids depend on the order in which threads met the files, so the table follows the graph.
  for (const EntryIndex entry : walk.reached()) addFile(graph.entries[entry].file, reached_);
  for (const UnitGraph::Entry& entry : graph.entries) {
    if (holds(visible, entry.file)) addFile(entry.file, readEarlier_);
  }
  table_ = DeclarationTable(names);
  for (EntryIndex entry = 0; entry < graph.entries.size(); ++entry) {
    const FileId includer = graph.entries[entry].file;
    const auto known = files_.find(includer);
    if (known == files_.end()) continue;
    for (const UnitGraph::Edge& edge : graph.edgesOf(entry)) {
      const auto target = files_.find(graph.entries[edge.to].file);
      if (edge.kind == UnitGraph::EdgeKind::sameFile || target == files_.end()) continue;
      target->second.includers.push_back({includer, edge.line});
      if (!known->second.isOwn) continue;
      known->second.included.emplace_back(target->second.id);
      known->second.activeLines.push_back(edge.line);
    }
  }
}

VisibleFile UnitVisibility::operator[](NodeId file) const {
  const File& known = files_.at(file);
  return {index_.scan().pathOf(known.id), *known.names, known.isOwn, known.isStandard};
}

std::vector<NodeLine> UnitVisibility::includersOf(NodeId file) const { return files_.at(file).includers; }

std::vector<const PlacedInclude*> UnitVisibility::unreadIncludesOf(NodeId file) const {
  const File& known = files_.at(file);
  std::vector<const PlacedInclude*> unread;
  for (const PlacedInclude& include : known.names->layout.includes) {
    if (std::ranges::count(known.activeLines, include.line) == 0) unread.push_back(&include);
  }
  return unread;
}

std::vector<NodeId> UnitVisibility::standardHeadersNamed(std::string_view name) const {
  const auto found = standardHeaders_.find(name);
  return found == standardHeaders_.end() ? std::vector<NodeId>() : found->second;
}

}  // namespace includelens

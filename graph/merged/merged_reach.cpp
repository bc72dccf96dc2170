// What the files of a Project reach.
#include <algorithm>

#include "graph/merged/merged_graph.hpp"
#include "graph/model/unit_walk.hpp"

namespace includelens::advice {

LineGraph Project::graphOfLinks(Links links) const {
  LineGraph graph(capacity());
  for (const FileId id : ids_) {
    for (const Link& link : files_[id].links) {
      if (links != Links::unconditional || !link.conditional) graph.add(id, link.target);
    }
    if (links != Links::possible) continue;
    for (const Link& link : files_[id].inactiveLinks) graph.add(id, link.target);
  }
  return graph;
}

void Project::findTangles() {
  byTangle_.reserve(capacity());
  graphOfLinks(Links::active)
      .forEachComponent(LineGraph::everyEdge, [&](std::span<const LineGraph::Node> members) {
        for (const LineGraph::Node member : members) byTangle_.push_back(FileId{member});
        const std::span<FileId> tangle = std::span(byTangle_).last(members.size());
        // Ids depend on the order in which threads met the files; advice must not.
        std::ranges::sort(tangle, {}, [this](FileId id) -> const std::string& { return pathOf(id); });
        for (std::uint32_t place = 0; place < tangle.size(); ++place) {
          files_[tangle[place]].tangle = tangle;
          files_[tangle[place]].placeInTangle = place;
        }
      });
}

// The walk stays within one unit, since merging units would invent routes through unguarded headers.
FileSet Project::externalReach(FileId file) const {
  const std::span<const UnitIndex> readers = scan_->readersOf(file);
  const std::vector<FileLine>& includers = files_[file].includedAt;
  const std::span<const UnitIndex> ofIncluder =
      includers.empty() ? readers : scan_->readersOf(includers[0].file);
  const auto common = std::ranges::find_if(
      ofIncluder, [&](UnitIndex unit) { return std::ranges::binary_search(readers, unit); });
  const UnitGraph graph = scan_->graphOf(common == ofIncluder.end() ? readers[0] : *common);
  const UnitWalk walk(graph, entriesOf(graph, file));
  FileSet reach;
  for (const EntryIndex entry : walk.reached()) reach.add(graph.entries[entry].file);
  if (files_[file].isStandard) reach.add(files_[file].asWritten);
  return reach;
}

void Project::findOwnReach(bool unconditional, const TaskControl& control) {
  const auto reachOf = [&](LineGraph::Node id) -> FileSet& {
    return unconditional && files_[id].own ? files_[id].unconditionalReach : files_[id].reach;
  };
  const LineGraph graph = graphOfLinks(unconditional ? Links::unconditional : Links::active);
  graph.forEachComponent(LineGraph::everyEdge, [&](std::span<const LineGraph::Node> members) {
    if (!files_[members[0]].own || (unconditional && !files_[members[0]].indexed)) return;
    control.throwIfCancelled();
    FileSet reach;
    for (const LineGraph::Node member : members) {
      reach.add(FileId{member});
      for (const LineGraph::EdgeIndex edge : graph.leaving(member))
        reach.addAll(reachOf(graph.edges()[edge].to));
    }
    for (const LineGraph::Node member : members) reachOf(member) = reach;
  });
}

void Project::findPossibleReach(const TaskControl& control) {
  const LineGraph graph = graphOfLinks(Links::possible);
  graph.forEachComponent(LineGraph::everyEdge, [&](std::span<const LineGraph::Node> members) {
    if (!files_[members[0]].own) return;
    control.throwIfCancelled();
    FileSet reach;
    for (const LineGraph::Node member : members) {
      reach.add(FileId{member});
      for (const LineGraph::EdgeIndex edge : graph.leaving(member))
        reach.addAll(possibleReachOf(FileId{graph.edges()[edge].to}));
    }
    for (const LineGraph::Node member : members) {
      if (reach != files_[member].reach) files_[member].possibleReach = reach;
    }
  });
}

void Project::findReach(const TaskControl& control) {
  parallelFor(control, {}, ids_.size(), [&](std::size_t item, unsigned) {
    ProjectFile& file = files_[ids_[item]];
    if (!file.own && (file.isStandard || !file.includedAt.empty())) file.reach = externalReach(ids_[item]);
  });
  findOwnReach(false, control);
  std::vector<std::int64_t> ownBytes(capacity());
  std::ranges::transform(files_, ownBytes.begin(), &ProjectFile::ownBytes);
  parallelFor(control, {}, ids_.size(), [&](std::size_t item, unsigned) {
    const ProjectFile& file = files_[ids_[item]];
    if (file.placeInTangle != 0) return;
    const std::size_t rank = file.reach.size();
    std::int64_t bytes = 0;
    file.reach.forEachNotIn({}, [&](FileId reached) { bytes += ownBytes[reached]; });
    for (const FileId member : file.tangle) {
      files_[member].rank = rank;
      files_[member].reachBytes = bytes;
    }
  });
}

}  // namespace includelens::advice

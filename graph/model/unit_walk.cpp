#include "graph/model/unit_walk.hpp"

#include <algorithm>
#include <numeric>

namespace includelens {
namespace {

Size sizeOfEntries(const UnitGraph& graph, std::span<const EntryIndex> entries) {
  Size size;
  std::vector<bool> counted;
  for (const EntryIndex index : entries) {
    const UnitGraph::Entry& entry = graph.entries[index];
    size += entry.sizePerEntry();
    if (entry.file >= counted.size()) counted.resize(2 * entry.file + 64);
    if (counted[entry.file]) continue;
    counted[entry.file] = true;
    size += entry.sizePerFile();
  }
  return size;
}

}  // namespace

std::vector<EntryIndex> entriesOf(const UnitGraph& graph, FileId file) {
  std::vector<EntryIndex> found;
  for (EntryIndex entry = 0; entry < graph.entries.size(); ++entry) {
    if (graph.entries[entry].file == file) found.push_back(entry);
  }
  return found;
}

std::vector<bool> entriesLeadingTo(const UnitGraph& graph, FileId file) {
  std::vector<std::vector<EntryIndex>> includers(graph.entries.size());
  for (EntryIndex entry = 0; entry < graph.entries.size(); ++entry) {
    for (const UnitGraph::Edge& edge : graph.edgesOf(entry)) includers[edge.to].push_back(entry);
  }
  std::vector<bool> reaching(graph.entries.size());
  for (std::vector<EntryIndex> pending = entriesOf(graph, file); !pending.empty();) {
    const EntryIndex entry = pending.back();
    pending.pop_back();
    if (reaching[entry]) continue;
    reaching[entry] = true;
    pending.insert(pending.end(), includers[entry].begin(), includers[entry].end());
  }
  return reaching;
}

UnitWalk::UnitWalk(const UnitGraph& graph, std::span<const EntryIndex> starts,
                   std::span<const FileLine> deleted)
    : graph_(&graph), arrivals_(graph.entries.size()) {
  order_.reserve(graph.entries.size());
  restart(starts, deleted);
}

void UnitWalk::restart(std::span<const EntryIndex> starts, std::span<const FileLine> deleted) {
  for (const EntryIndex entry : order_) arrivals_[entry] = {};
  order_.clear();
  for (const EntryIndex start : starts) arrive(start, {start});
  for (std::size_t next = 0; next < order_.size();) {
    const EntryIndex from = order_[next++];
    const FileId file = graph_->entries[from].file;
    const bool edited = std::ranges::find(deleted, file, &FileLine::file) != deleted.end();
    for (const UnitGraph::Edge& edge : graph_->edgesOf(from)) {
      if (reaches(edge.to)) continue;
      if (edited && std::ranges::find(deleted, FileLine{file, edge.line}) != deleted.end()) continue;
      arrive(edge.to, {from, distanceTo(from) + 1, &edge});
    }
  }
}

UnitWalk UnitWalk::fromSource(const UnitGraph& graph, std::span<const FileLine> deleted) {
  const EntryIndex source = 0;
  return {graph, std::span(&source, graph.entries.empty() ? 0 : 1), deleted};
}

// A `sameFile` edge has no length, so its target arrives together with the entry that it leaves.
void UnitWalk::arrive(EntryIndex entry, Arrival arrival) {
  if (reaches(entry)) return;
  arrivals_[entry] = arrival;
  order_.push_back(entry);
  for (std::size_t next = order_.size() - 1; next < order_.size(); ++next) {
    for (const UnitGraph::Edge& edge : graph_->edgesOf(order_[next])) {
      if (edge.kind != UnitGraph::EdgeKind::sameFile || reaches(edge.to)) continue;
      arrivals_[edge.to] = arrival;
      order_.push_back(edge.to);
    }
  }
}

std::vector<FileLine> UnitWalk::linesTo(EntryIndex entry) const {
  std::vector<FileLine> lines{{graph_->entries[entry].file}};
  for (Arrival at = arrivals_[entry]; at.edge != nullptr; at = arrivals_[at.from])
    lines.push_back({graph_->entries[at.from].file, at.edge->line});
  std::ranges::reverse(lines);
  return lines;
}

Size UnitWalk::size() const { return sizeOfEntries(*graph_, order_); }

Saving UnitWalk::lost() const {
  if (order_.size() == graph_->entries.size()) return {};
  return Saving::ofLosing(sizeOf(*graph_) - size());
}

Size sizeOf(const UnitGraph& graph) {
  std::vector<EntryIndex> all(graph.entries.size());
  std::iota(all.begin(), all.end(), 0);
  return sizeOfEntries(graph, all);
}

}  // namespace includelens

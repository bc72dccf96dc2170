#include "graph/cost/unit_savings.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

namespace includelens {

void UnitSavings::measure(const UnitGraph& graph, const FileFilter& isMeasured) {
  graph_ = &graph;
  nodes_.assign(graph.entries.size(), {});
  if (nodes_.empty()) return;
  for (EntryIndex entry = 0; entry < nodes_.size(); ++entry) {
    nodes_[entry].measured = isMeasured(graph.entries[entry].file);
  }
  findDominators();
  chainEntriesOfFiles();
  sumDominated();
  countRoutes();
}

// Semi-NCA (Georgiadis, 2005). It needs a depth-first numbering, which is the order of preprocessing.
void UnitSavings::findDominators() {
  const auto count = static_cast<EntryIndex>(nodes_.size());
  firstPredecessor_.assign(count + 2, 0);
  for (const UnitGraph::Edge& edge : graph_->edges) ++firstPredecessor_[edge.to + 2];
  std::partial_sum(firstPredecessor_.begin(), firstPredecessor_.end(), firstPredecessor_.begin());
  predecessors_.resize(graph_->edges.size());
  ancestor_.assign(count, 0);
  for (EntryIndex from = 0; from < count; ++from) {
    for (const UnitGraph::Edge& edge : graph_->edgesOf(from)) {
      predecessors_[firstPredecessor_[edge.to + 1]++] = {from, &edge};
      if (from < edge.to) nodes_[edge.to].dominator = ancestor_[edge.to] = from;  // The last is its parent.
    }
  }

  for (EntryIndex entry = count; entry-- > 0;) {
    nodes_[entry].endOfEntered = std::max(nodes_[entry].endOfEntered, entry + 1);
    EntryIndex& parentEnd = nodes_[ancestor_[entry]].endOfEntered;
    parentEnd = std::max(parentEnd, nodes_[entry].endOfEntered);
  }

  semi_.resize(count);
  label_.resize(count);
  // This finds the lowest semidominator on the tree path from `entry` up to the entries not yet processed.
  const auto lowestAbove = [this](EntryIndex entry, EntryIndex current) {
    for (EntryIndex at = entry; ancestor_[at] > current; at = ancestor_[at]) stack_.push_back(at);
    for (; !stack_.empty(); stack_.pop_back()) {
      const EntryIndex at = stack_.back();
      label_[at] = std::min(label_[at], label_[ancestor_[at]]);
      ancestor_[at] = ancestor_[ancestor_[at]];
    }
    return label_[entry];
  };
  for (EntryIndex entry = count - 1; entry > 0; --entry) {
    EntryIndex semi = entry;
    for (std::uint32_t i = firstPredecessor_[entry]; i < firstPredecessor_[entry + 1]; ++i) {
      const EntryIndex from = predecessors_[i].from;
      semi = std::min(semi, from <= entry ? from : lowestAbove(from, entry));
    }
    semi_[entry] = label_[entry] = semi;
  }
  for (EntryIndex entry = 1; entry < count; ++entry) {
    EntryIndex& dominator = nodes_[entry].dominator;
    while (dominator > semi_[entry]) dominator = nodes_[dominator].dominator;
  }
}

void UnitSavings::chainEntriesOfFiles() {
  for (EntryIndex entry = 0; entry < nodes_.size(); ++entry) {
    const FileId file = graph_->entries[entry].file;
    if (file >= lastEntryOfFile_.size()) lastEntryOfFile_.resize(2 * std::size_t{file} + 1);
    if (const EntryIndex last = lastEntryOfFile_[file]; last != 0) {
      nodes_[last - 1].nextOfFile = entry;
      nodes_[entry].firstOfFile = false;
    }
    lastEntryOfFile_[file] = entry + 1;
  }
  for (const UnitGraph::Entry& entry : graph_->entries) lastEntryOfFile_[entry.file] = 0;
}

// A file is lost only with all its entries, so it counts at the entry that dominates them all.
void UnitSavings::sumDominated() {
  for (EntryIndex entry = 0; entry < nodes_.size(); ++entry) {
    nodes_[entry].dominated += graph_->entries[entry].sizePerEntry();
    if (!nodes_[entry].firstOfFile) continue;
    EntryIndex common = entry;
    for (EntryIndex other = nodes_[entry].nextOfFile; other != 0; other = nodes_[other].nextOfFile) {
      for (EntryIndex at = other; at != common;) {
        EntryIndex& deeper = at > common ? at : common;
        deeper = nodes_[deeper].dominator;
      }
    }
    nodes_[common].dominated += graph_->entries[entry].sizePerFile();
  }
  for (std::size_t entry = nodes_.size() - 1; entry > 0; --entry) {
    nodes_[nodes_[entry].dominator].dominated += nodes_[entry].dominated;
  }
}

bool UnitSavings::dominates(EntryIndex upper, EntryIndex lower) const {
  while (lower > upper) lower = nodes_[lower].dominator;
  return lower == upper;
}

bool UnitSavings::isMeasuredLine(EntryIndex from, const UnitGraph::Edge& edge) const {
  return nodes_[from].measured && edge.line != 0;
}

void UnitSavings::countRoutes() {
  for (EntryIndex from = 0; from < nodes_.size(); ++from) {
    for (const UnitGraph::Edge& edge : graph_->edgesOf(from)) {
      if (dominates(edge.to, from)) continue;
      ++nodes_[edge.to].routes;
      if (isMeasuredLine(from, edge)) ++nodes_[edge.to].measuredRoutes;
    }
  }
}

Size UnitSavings::size() const { return nodes_.empty() ? Size{} : nodes_.front().dominated; }

/// Dominators answer for one edge or node at a time, so deleting several takes a walk. The walk is short, as
/// only what was entered through a deleted edge is at risk. `roots` has at least the entries that those
/// entered.
template <class IsDeleted>
Saving UnitSavings::lostWithout(const std::vector<EntryIndex>& roots, IsDeleted isDeleted) {
  atRisk_.resize(std::max(atRisk_.size(), nodes_.size()));
  std::vector<EntryIndex> risked;
  for (const EntryIndex root : roots) {
    if (atRisk_[root] != 0) continue;
    for (EntryIndex entry = root; entry < nodes_[root].endOfEntered; ++entry) {
      if (std::exchange(atRisk_[entry], 1) == 0) risked.push_back(entry);
    }
  }
  const auto rescue = [&](EntryIndex from, const UnitGraph::Edge& edge) {
    if (atRisk_[from] != 0 || atRisk_[edge.to] == 0 || isDeleted(from, edge)) return;
    atRisk_[edge.to] = 0;
    stack_.push_back(edge.to);
  };
  for (const EntryIndex entry : risked) {
    for (std::uint32_t i = firstPredecessor_[entry]; i < firstPredecessor_[entry + 1] && atRisk_[entry] != 0;
         ++i) {
      rescue(predecessors_[i].from, *predecessors_[i].edge);
    }
  }
  while (!stack_.empty()) {
    const EntryIndex from = stack_.back();
    stack_.pop_back();
    for (const UnitGraph::Edge& edge : graph_->edgesOf(from)) rescue(from, edge);
  }

  Size lost;
  for (const EntryIndex entry : risked) {
    if (atRisk_[entry] == 0) continue;
    lost += graph_->entries[entry].sizePerEntry();
    if (!nodes_[entry].firstOfFile) continue;
    EntryIndex other = nodes_[entry].nextOfFile;
    while (other != 0 && atRisk_[other] != 0) other = nodes_[other].nextOfFile;
    if (other == 0) lost += graph_->entries[entry].sizePerFile();
  }
  for (const EntryIndex entry : risked) atRisk_[entry] = 0;
  return Saving::ofLosing(lost);
}

void UnitSavings::forEachLine(const std::function<void(FileLine, const Saving&)>& report) {
  // Only a line that enters a file can lose anything: the entering edges reach every entry by themselves.
  std::map<FileLine, std::vector<EntryIndex>> repeated;
  for (EntryIndex from = 0; from < nodes_.size(); ++from) {
    if (!nodes_[from].measured) continue;
    for (const UnitGraph::Edge& edge : graph_->edgesOf(from)) {
      if (edge.kind != UnitGraph::EdgeKind::entered) continue;
      const FileLine line{graph_->entries[from].file, edge.line};
      if (!nodes_[from].onlyOfFile()) {
        repeated[line].push_back(edge.to);
      } else if (nodes_[edge.to].routes == 1) {
        report(line, Saving::ofLosing(nodes_[edge.to].dominated));
      }
    }
  }
  for (const auto& [line, entered] : repeated) {
    report(line, lostWithout(entered, [this, &line = line](EntryIndex from, const UnitGraph::Edge& edge) {
             return edge.line == line.line && graph_->entries[from].file == line.file;
           }));
  }
}

Saving UnitSavings::savingOfRepeatedHeader(EntryIndex first) {
  std::vector<EntryIndex> named;
  for (EntryIndex entry = first; entry != 0; entry = nodes_[entry].nextOfFile) {
    if (nodes_[entry].measuredRoutes != 0) named.push_back(entry);
  }
  const FileId file = graph_->entries[first].file;
  return lostWithout(named, [&](EntryIndex from, const UnitGraph::Edge& edge) {
    return graph_->entries[edge.to].file == file && isMeasuredLine(from, edge);
  });
}

void UnitSavings::forEachHeader(const std::function<void(FileId, const Saving&)>& report) {
  for (EntryIndex entry = 1; entry < nodes_.size(); ++entry) {
    const Node& node = nodes_[entry];
    if (!node.firstOfFile) continue;
    const FileId file = graph_->entries[entry].file;
    if (node.onlyOfFile()) {
      if (node.measuredRoutes == node.routes) report(file, Saving::ofLosing(nodes_[entry].dominated));
    } else if (const Saving saving = savingOfRepeatedHeader(entry); saving != Saving{}) {
      report(file, saving);
    }
  }
}

}  // namespace includelens

#include "graph/analysis/reach/pull_counter.hpp"

#include <utility>

#include "graph/analysis/reach/lookup.hpp"
#include "graph/analysis/reach/summary.hpp"
#include "graph/analysis/reach/unit_routes.hpp"
#include "graph/unbuilt/unbuilt_file_graph.hpp"

namespace includelens {

PullCounter::PullCounter(const Snapshot& snapshot)
    : snapshot_(snapshot), unbuilt_(snapshot.unbuiltGraph()), matcher_(unbuilt_.evidence()) {}

PullCount PullCounter::count(const std::string& includer, const IncludeLine& include) {
  if (unbuilt_.maps().mapCount() > 0) {  // Maps also prove reach that no edge shows.
    IncludeSummary summary = summariseInclude(snapshot_, includer, include);
    return {std::move(summary.target), summary.origin, summary.pulls.size() + summary.unnamed,
            summary.complete};
  }
  if (include.style == IncludeStyle::computed) return {};
  std::string target = matcher_.match(includer, include.name, include.style);
  if (unbuilt_.isSpelling(target)) return {};
  const NodeIndex start = nodeAt(target);
  const std::optional<FileId> scanned = nodes_[start].scanned;
  const bool complete = scanned && snapshot_.scan()->isExact(contextOf(*snapshot_.scan(), *scanned));
  return {std::move(target), Origin::text, countFrom(start), complete};
}

PullCounter::NodeIndex PullCounter::nodeAt(std::string_view path) {
  if (const auto known = byPath_.find(path); known != byPath_.end()) return known->second;
  const auto index = static_cast<NodeIndex>(nodes_.size());
  nodes_.push_back({std::string(path), scannedIdOf(snapshot_, path)});
  return byPath_[nodes_.back().path] = index;
}

PullCounter::NodeIndex PullCounter::nodeOf(FileId file) {
  if (const auto known = byId_.find(file); known != byId_.end()) return known->second;
  return byId_[file] = nodeAt(snapshot_.scan()->pathOf(file));
}

const std::vector<PullCounter::NodeIndex>& PullCounter::onwardFrom(NodeIndex index) {
  Node& node = nodes_[index];
  if (node.onward) return *node.onward;
  std::vector<NodeIndex>& onward = node.onward.emplace();
  if (const std::optional<FileId> file = node.scanned) {
    const Scan& scan = *snapshot_.scan();
    for (const UnitLink& link : linksFrom(scan.graphOf(contextOf(scan, *file)), *file))
      onward.push_back(nodeOf(link.file));
  } else {
    for (const Neighbour& edge : unbuilt_.neighbours(node.path, Direction::includes))
      onward.push_back(nodeAt(edge.path));
  }
  return onward;
}

// Like `includedBy`, this follows the text index first, and then each scanned file within its own unit.
std::size_t PullCounter::countFrom(NodeIndex start) {
  ++walk_;
  std::vector<NodeIndex> counted;
  const auto arrive = [&](NodeIndex index) {
    if (std::exchange(nodes_[index].countedIn, walk_) != walk_) counted.push_back(index);
  };
  arrive(start);
  for (std::size_t at = 0; at < counted.size(); ++at) {  // NOLINT(modernize-loop-convert): it grows.
    if (nodes_[counted[at]].scanned) continue;
    for (const NodeIndex included : onwardFrom(counted[at])) arrive(included);
  }
  for (const NodeIndex reached : std::vector(counted)) {
    if (!nodes_[reached].scanned || nodes_[reached].coveredIn == walk_) continue;
    for (const NodeIndex pulled : onwardFrom(reached)) {
      nodes_[pulled].coveredIn = walk_;
      arrive(pulled);
    }
  }
  return counted.size() - 1;
}

}  // namespace includelens

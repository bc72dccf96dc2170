#include "graph/advice/review/downstream.hpp"

#include <algorithm>

#include "graph/support/sorted.hpp"

namespace includelens::advice {

std::vector<DownstreamChange> downstreamChangesOf(Review& review) {
  const Project& project = review.project();
  std::set<NodeLine> removed;
  std::set<NodeId> headers;
  for (const PlannedItem& item : review.items()) {
    removed.insert(item.lines.begin(), item.lines.end());
    for (const NodeLine line : item.lines) {
      if (project.isPublic(line.file)) headers.insert(line.file);
    }
  }
  std::multimap<NodeId, NodeId> added;
  for (const auto [file, header] : review.writer().includesAddedBy(review.items()))
    added.emplace(file, header);

  // What a library's header pulls in differs between platforms, so only the project's own lines count.
  const auto namedFrom = [&](NodeId header, bool isEdited) {
    std::set<NodeId> named{header};
    for (std::vector<NodeId> pending{header}; !pending.empty();) {
      const NodeId file = pending.back();
      pending.pop_back();
      const auto follow = [&](NodeId target) {
        if (named.insert(target).second) pending.push_back(target);
      };
      for (const NodeLink& link : project[file].links) {
        if (!isEdited || !removed.contains({file, link.line})) follow(link.target);
      }
      for (auto [at, end] = added.equal_range(file); isEdited && at != end; ++at) follow(at->second);
    }
    return named;
  };
  std::vector<DownstreamChange> changes;
  for (const NodeId header : headers) {
    const std::set<NodeId> still = namedFrom(header, true);
    DownstreamChange change{project.pathOf(header)};
    for (const NodeId lost : namedFrom(header, false)) {
      if (!still.contains(lost) && project.isIncludable(lost) && !project.namesOf(lost).pragmas.isPrivate)
        change.includes.push_back(review.writer().speller().downstreamSpellingOf(lost, header));
    }
    sortUnique(change.includes);
    if (!change.includes.empty()) changes.push_back(std::move(change));
  }
  std::ranges::sort(changes, {}, &DownstreamChange::header);
  return changes;
}

}  // namespace includelens::advice

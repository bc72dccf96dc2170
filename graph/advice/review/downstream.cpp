#include "graph/advice/review/downstream.hpp"

#include <algorithm>

#include "graph/support/sorted.hpp"

namespace includelens::advice {

std::vector<DownstreamChange> downstreamChangesOf(Review& review) {
  const Project& project = review.project();
  std::set<FileLine> removed;
  std::set<FileId> headers;
  for (const PlannedItem& item : review.items()) {
    removed.insert(item.lines.begin(), item.lines.end());
    for (const FileLine line : item.lines) {
      if (project[line.file].isPublic) headers.insert(line.file);
    }
  }
  std::multimap<FileId, FileId> added;
  for (const auto [file, header] : review.writer().includesAddedBy(review.items()))
    added.emplace(file, header);

  // What a library's header pulls in differs between platforms, so only the project's own lines count.
  const auto namedFrom = [&](FileId header, bool isEdited) {
    std::set<FileId> named{header};
    for (std::vector<FileId> pending{header}; !pending.empty();) {
      const FileId file = pending.back();
      pending.pop_back();
      const auto follow = [&](FileId target) {
        if (named.insert(target).second) pending.push_back(target);
      };
      for (const Link& link : project[file].links) {
        if (!isEdited || !removed.contains({file, link.line})) follow(link.target);
      }
      for (auto [at, end] = added.equal_range(file); isEdited && at != end; ++at) follow(at->second);
    }
    return named;
  };
  std::vector<DownstreamChange> changes;
  for (const FileId header : headers) {
    const std::set<FileId> still = namedFrom(header, true);
    DownstreamChange change{project.pathOf(header)};
    for (const FileId lost : namedFrom(header, false)) {
      if (!still.contains(lost) && project[lost].includable && !project[lost].names->pragmas.isPrivate)
        change.includes.push_back(review.writer().speller().downstreamSpellingOf(lost, header));
    }
    sortUnique(change.includes);
    if (!change.includes.empty()) changes.push_back(std::move(change));
  }
  std::ranges::sort(changes, {}, &DownstreamChange::header);
  return changes;
}

}  // namespace includelens::advice

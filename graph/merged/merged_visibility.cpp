#include "graph/merged/merged_visibility.hpp"

#include <algorithm>

namespace includelens::advice {

ProjectVisibility::ProjectVisibility(const Project& project, FileId viewer, const FileSet& reach)
    : project_(project), viewer_(viewer), reach_(reach) {
  if (project[viewer].unbuilt) {
    // Its first includer stands in for a unit.
    const ProjectFile& file = project[viewer];
    const std::vector<FileLine>& includers =
        file.includedAt.empty() ? file.inactivelyIncludedAt : file.includedAt;
    units_.push_back(includers.empty() ? &reach_ : &project[includers[0].file].reach);
    return;
  }
  const std::span<const UnitIndex> readers = project.scan().readersOf(viewer);
  for (const UnitIndex unit : {readers.front(), readers[readers.size() / 2], readers.back()})
    units_.push_back(&project[project.scan().sourceOf(unit)].reach);
}

std::vector<FileLine> ProjectVisibility::includersOf(FileId file) const {
  std::vector<FileLine> lines;
  const auto isReached = [&](FileLine at) { return reach_.has(at.file); };
  std::ranges::copy_if(project_[file].includedAt, std::back_inserter(lines), isReached);
  std::ranges::copy_if(project_[file].includedByLibrariesAt, std::back_inserter(lines), isReached);
  return lines;
}

std::vector<FileId> ProjectVisibility::includedBy(FileId file) const {
  std::vector<FileId> targets;
  for (const Link& link : project_[file].links) targets.push_back(link.target);
  return targets;
}

std::vector<const PlacedInclude*> ProjectVisibility::unreadIncludesOf(FileId file) const {
  std::vector<const PlacedInclude*> unread;
  for (const PlacedInclude& include : project_[file].layout.includes) {
    if (project_.targetAt({file, include.line}) == noFile &&
        std::ranges::count(project_[file].inactiveLinks, include.line, &Link::line) == 0)
      unread.push_back(&include);
  }
  return unread;
}

const std::vector<NameKey>* ProjectVisibility::namesBehind(FileId file, const PlacedInclude& include) const {
  const auto found = project_[file].libraryNames.find(include.line);
  return include.conditional || found == project_[file].libraryNames.end() ? nullptr : found->second.get();
}

std::vector<FileId> ProjectVisibility::standardHeadersNamed(std::string_view name) const {
  std::vector<FileId> headers;
  std::ranges::copy_if(project_.standardHeadersNamed(name), std::back_inserter(headers),
                       [&](FileId header) { return reach_.has(header); });
  return headers;
}

}  // namespace includelens::advice

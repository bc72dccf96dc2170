// What a file sees in the planner's graph, which merges all units.
#pragma once

#include "graph/merged/merged_graph.hpp"

namespace includelens::advice {

/// The project must outlive it.
class ProjectVisibility final : public Visibility {
public:
  ProjectVisibility(const Project& project, FileId viewer)
      : ProjectVisibility(project, viewer, project[viewer].reach) {}
  /// The viewer sees `reach`, which must outlive this.
  ProjectVisibility(const Project& project, FileId viewer, const FileSet& reach);

  FileId viewer() const override { return viewer_; }
  const Ownership& ownership() const override { return project_.ownership(); }
  VisibleFile operator[](FileId file) const override { return project_.visibleFile(file); }
  NameLookup lookup() const override { return {project_.declarations(), reach_, units_}; }
  std::vector<FileLine> includersOf(FileId file) const override;
  std::vector<FileId> standardHeadersNamed(std::string_view name) const override;
  const FileSet& reached() const override { return reach_; }
  bool isAlwaysReached(FileId file) const override {
    return project_.unconditionalReachOf(viewer_).has(file);
  }
  std::vector<FileId> includedBy(FileId file) const override;
  std::vector<const PlacedInclude*> unreadIncludesOf(FileId file) const override;
  const std::vector<NameKey>* namesBehind(FileId file, const PlacedInclude& include) const override;

private:
  const Project& project_;
  FileId viewer_;
  const FileSet& reach_;
  std::vector<const FileSet*> units_;  ///< This is the reach of a few units that read the viewer.
};

}  // namespace includelens::advice

// The drawings of one Doxygen run, resolved to files and proved.
#pragma once

#include <string>
#include <vector>

#include "graph/doxygen/map_set.hpp"
#include "graph/doxygen/proofs.hpp"

namespace includelens::doxygen {

struct RunFile {
  std::string path;  ///< Empty if nothing names the file.
  bool isFullPath = false;
  bool unresolved = false;
  bool external = false;  ///< Known from a tag file.
};

/// What one graph or list says about its root.
struct RootView {
  RunFileId root = 0;
  Direction direction = Direction::includes;
  bool isMap = false;  ///< False for an empty list, and for a list whose graph is there too.
  bool complete = false;
  std::uint32_t unnamed = 0;
  std::vector<RunFileId> reached;
};

/// Findings, and the files among which absence from them is evidence.
struct ScopedFindings {
  Findings findings;
  std::vector<RunFileId> scope;
};

struct Run {
  std::vector<RunFile> files;
  std::vector<RootView> views;
  std::vector<ScopedFindings> findings;  ///< One for the run, or else one for each graph.
  std::vector<Problem> problems;
};

/// `folder` is what a contradiction is reported against.
Run proveRun(std::vector<Drawing> drawings, const std::string& folder, const TaskControl& control);

/// Joins the files that different runs name alike. Nothing is inferred across runs.
void mergeRuns(const std::vector<Run>& runs, MapSet& merged);

/// Sets the direction and root page of each SHORT_NAMES graph, or removes and reports it if they are unclear.
void identifyShortNamedGraphs(std::vector<Drawing>& drawings, std::vector<Problem>& problems);

}  // namespace includelens::doxygen

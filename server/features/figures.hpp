// All that is known of one open document's includes. Hover, lenses, hints and actions put it into words.
//
// It never waits for indexing. The lines are the buffer's as it is now, and each is matched to the latest
// scan's by spelling and occurrence, so figures stay on their lines while the user types.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "graph/analysis/reach/pull_counter.hpp"
#include "graph/analysis/reach/summary.hpp"
#include "graph/cost/include_costs.hpp"
#include "graph/names/include_uses.hpp"
#include "graph/scan/module_graph.hpp"
#include "server/features/editor.hpp"
#include "server/workspace/view.hpp"

namespace includelens {

class LineAdviser;

/// One include within the document's unit. Its `otherRoute` starts where it leaves the route to this line.
struct ScannedLine : IncludeCost {
  /// The saving across the build. It is unknown outside the project, and until the build has seen this line.
  std::optional<Saving> saves;
};

struct LineFigures {
  IncludeLine include;
  protocol::Range range;
  std::string target;  ///< It is empty if the header is unknown, not found or inactive.
  /// The line's number in the view's snapshot; 0 if the snapshot does not have the line yet.
  std::uint32_t indexedLine = 0;
  std::optional<ScannedLine> scanned;
  /// This takes the place of `scanned` in a file that no unit reads.
  std::optional<PullCount> estimated;
  bool trivial = false;
  /// What the file uses from the include. It is unknown until the names that the file can see are indexed.
  std::optional<IncludeUse> use;
};

/// One active import. Of its `LineFigures`, only the range and the target are set.
struct ImportFigures : LineFigures {
  std::string module;
  Import::Provider provider = Import::Provider::none;
  Size size;                ///< What the providing unit reads.
  std::size_t rebuilt = 0;  ///< A change to the target rebuilds this many units.
};

struct ShownUnit {
  std::string id;
  std::string source;
  bool chosen = false;
  bool exact = true;
  std::string configuration;
  std::string shownSource;  ///< In a unity build, this is the user's source and not the generated one.
};

struct DocumentFigures {
  bool stale = false;
  std::optional<ShownUnit> unit;
  bool hasOtherUnits = false;  ///< Some other unit, in any configuration, reads the document.
  /// The view's snapshot in the configuration of `unit`. All figures for the whole build come from it.
  const Snapshot* build = nullptr;
  IncluderSummary includers;
  /// Maps often know all that the file reaches, but not through which include.
  Reach mappedReach;
  std::int64_t buildUnits = 0;
  std::int64_t buildCodeBytes = 0;
  Seconds buildSeconds;
  Cost unitCost;
  /// How many of the commits in the history changed the document, and how many there are.
  std::size_t changingCommits = 0;
  std::size_t commits = 0;
  Cost rebuild;  ///< What the units that a change rebuilds cost together.
  bool isPublicHeader = false;
  /// The lines lack their `use` because these files would take too long to index now.
  std::vector<FileId> awaitedFiles;
  bool hasEarlierUses = false;  ///< The lines' `use` is copied from earlier figures.
  std::vector<LineFigures> lines;
  std::vector<ImportFigures> imports;

  /// Returns the include that covers this line, counted from 0, or null.
  const LineFigures* at(std::uint32_t line) const;
  const ImportFigures* importAt(std::uint32_t line) const;
};

/// Whether this much code is too little to speak of, both in itself and as a part of the document's unit.
bool isTrivial(std::int64_t codeBytes, const EditorSettings& settings, const DocumentFigures& figures);

/// Finding what a file uses from hundreds of headers takes far longer than its costs, so such a file gets the
/// uses of the `earlier` lines, if there are any.
DocumentFigures figuresOf(const Editor& editor, const Document& document, const View& view,
                          std::span<const LineFigures> earlier = {});

struct FeatureContext {
  const Editor& editor;
  const Document& document;
  const View& view;
  const DocumentFigures& figures;
  LineAdviser& adviser;
};

}  // namespace includelens

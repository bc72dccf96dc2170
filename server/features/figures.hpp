// All that is known of one open document's includes, which hover, lenses, hints and actions only put into
// words.
//
// It never waits for indexing. The lines are the buffer's as it is now, and each is matched to the latest
// scan's by spelling and occurrence, so figures stay on their lines while the user types.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "graph/analysis/reach/pull_counter.hpp"
#include "graph/analysis/reach/summary.hpp"
#include "graph/cost/include_costs.hpp"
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
  std::string target;  ///< Empty if unknown, not found or inactive.
  /// The same line in the view's snapshot; 0 if that has not scanned it.
  std::uint32_t indexedLine = 0;
  std::optional<ScannedLine> scanned;
  /// For a file that no unit reads.
  std::optional<PullCount> estimated;
  bool trivial = false;
};

struct ShownUnit {
  std::string id;
  std::string source;
  bool chosen = false;
  bool exact = true;
};

struct DocumentFigures {
  bool stale = false;
  std::optional<ShownUnit> unit;
  IncluderSummary includers;
  /// All that the file reaches, when maps speak for it: they often know this, but not through which include.
  Reach mappedReach;
  std::int64_t buildUnits = 0;
  std::int64_t buildCodeBytes = 0;
  std::int64_t unitCodeBytes = 0;
  std::vector<LineFigures> lines;

  /// The include that covers this line, counted from 0, or null.
  const LineFigures* at(std::uint32_t line) const;
};

DocumentFigures figuresOf(const Editor& editor, const Document& document, const View& view);

/// What each feature is given.
struct FeatureContext {
  const Editor& editor;
  const Document& document;
  const View& view;
  const DocumentFigures& figures;
  LineAdviser& adviser;
};

}  // namespace includelens

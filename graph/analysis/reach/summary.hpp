// These answers are small and quick enough for a hover or a lens: on a warm snapshot they look at no more
// than one unit. Sizes and savings, which need a scan, are in include_costs.hpp.
#pragma once

#include <string>
#include <vector>

#include "graph/analysis/reach/reach.hpp"
#include "graph/unbuilt/text_layer.hpp"

namespace includelens {

struct IncluderSummary {
  bool known = false;             ///< The scan, a map or the text index has the file.
  Origin origin = Origin::text;   ///< This is the most reliable source that has it.
  std::vector<Neighbour> direct;  ///< They are sorted by path.
  /// This many files reach it but are not known to include it directly. It is 0 for a scanned file.
  std::size_t indirect = 0;
  std::size_t units = 0;    ///< This many units read it.
  std::size_t rebuilt = 0;  ///< A change rebuilds this many: those, and the units that import their modules.
  bool isModule = false;    ///< It provides a module, so `direct` has its importers.
  bool complete = true;
};

IncluderSummary summariseIncluders(const Snapshot& snapshot, const std::string& file);
/// It reads no unbuilt file, and so is never complete.
IncluderSummary summariseIncludersInBuild(const Snapshot& snapshot, FileId file);

struct IncludeSummary {
  std::string target;  ///< It is empty if no file is known by that name.
  Origin origin = Origin::text;
  std::vector<Relative> pulls;  ///< The target reaches these; direct ones come first.
  std::size_t unnamed = 0;      ///< The target also reaches this many unlabelled boxes in its map.
  bool complete = true;
  /// These are a few other routes from the includer to the target, shortest first.
  std::vector<Chain> otherRoutes;
  /// Maps prove that these other includes of the includer reach the target, by an unknown route.
  std::vector<std::string> alsoThrough;
};

/// `include` is a line of `file`, which no unit reads.
IncludeSummary summariseInclude(const Snapshot& snapshot, const std::string& file,
                                const IncludeLine& include);

/// Returns only `IncludeSummary::otherRoutes`, for the include on `line` of a file that `unit` reads.
std::vector<Chain> otherRoutesOf(const Scan& scan, FileLine line, UnitIndex unit);

}  // namespace includelens

// Answers small and quick enough for a hover or a lens, from whatever evidence there is. On a warm snapshot
// they look at no more than one unit. Sizes and savings, which need a scan, are in include_costs.hpp.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "graph/analysis/reach/reach.hpp"

namespace includelens {

/// Its path lasts as long as the snapshot: a standard header can have thousands of these.
struct DirectIncluder {
  std::string_view path;
  std::uint32_t line = 0;  ///< 0 if unknown.
  Origin origin = Origin::scan;
};

/// Who includes a file.
struct IncluderSummary {
  bool known = false;                  ///< Whether any evidence speaks of the file.
  Origin origin = Origin::text;        ///< The strongest that does.
  std::vector<DirectIncluder> direct;  ///< By path.
  /// Files that reach it but are not known to do so directly. Not counted for a file that units read.
  std::size_t indirect = 0;
  std::size_t units = 0;  ///< That read it.
  bool complete = true;
};

IncluderSummary summariseIncluders(const Snapshot& snapshot, const std::string& file);

/// What one `#include` means.
struct IncludeSummary {
  std::string target;  ///< Empty if nothing is known by that name.
  Origin origin = Origin::text;
  std::vector<Relative> pulls;  ///< What the target reaches, direct ones first.
  std::size_t unnamed = 0;      ///< Nameless boxes in the target's map, which it reaches too.
  bool complete = true;
  /// A few other ways in which the includer reaches the target, shortest first.
  std::vector<Chain> otherRoutes;
  /// The includer's other includes that are proved to reach the target, by an unknown route.
  std::vector<std::string> alsoThrough;
};

/// `include` is a line of `file`, which no unit reads.
IncludeSummary summariseInclude(const Snapshot& snapshot, const std::string& file,
                                const IncludeLine& include);

/// `IncludeSummary::otherRoutes` alone, for the include on `line` of a file that `unit` reads.
std::vector<Chain> otherRoutesOf(const Scan& scan, FileLine line, UnitIndex unit);

}  // namespace includelens

// What each include of one file pulls and saves within one unit. Quick enough for a hover.
#pragma once

#include <vector>

#include "graph/scan/scan.hpp"

namespace includelens {

struct FileWeight {
  std::string path;
  std::int64_t codeBytes = 0;  ///< The file's own code, summed over the entries that the include reaches.
};

struct IncludeCost {
  IncludeSite site;
  Size pulls;
  Saving savesHere;
  /// The few largest files that it pulls, largest first.
  std::vector<FileWeight> largestContents;
  /// How the target still arrives from the unit's source once this line is gone; empty if it does not.
  Chain otherRoute;
};

/// In line order, inactive and unresolved includes among them.
std::vector<IncludeCost> includeCostsOf(const Scan& scan, FileId file, UnitIndex unit);

}  // namespace includelens

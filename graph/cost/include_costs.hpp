// What each include of one file pulls and saves within one unit. It is quick enough for a hover.
#pragma once

#include <vector>

#include "graph/scan/scan.hpp"

namespace includelens {

struct FileWeight {
  std::string path;
  std::int64_t codeBytes = 0;  ///< This is the file's own code, summed over the entries reached.
  Seconds seconds;
};

struct IncludeCost {
  IncludeSite site;
  Size pulls;
  Saving savesHere;
  /// These are the few largest files that it pulls in, largest first.
  std::vector<FileWeight> largestContents;
  /// The unit's source still reaches the target by this chain without the line. It is empty if there is none.
  Chain otherRoute;
};

/// The result is in line order, and has inactive and unresolved includes too.
std::vector<IncludeCost> includeCostsOf(const Scan& scan, FileId file, UnitIndex unit);

}  // namespace includelens

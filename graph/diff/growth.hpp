// How the build's code bytes differ between two scans, and which lines account for it.
#pragma once

#include <string>
#include <vector>

#include "graph/diff/scan_pair.hpp"

namespace includelens {

struct GrowthCause {
  enum class Kind : std::uint8_t {
    added,        ///< The line pulls in `target`, which the unit did not read before.
    removed,      ///< The line, in the earlier text, pulled in `target`, which is no longer read.
    edited,       ///< The file's own code changed, first at this line.
    branches,     ///< The file is the same, but other macros select other code in it.
    newUnit,      ///< The source was not built, and this is its own code.
    deletedUnit,  ///< The source is no longer built, and this was its own code.
  };
  Kind kind = Kind::added;
  FileLine at;  ///< For an include that the commands force, this is the database, with no line.
  FileId target{};
  Cost cost;
  std::int64_t units = 0;
};

struct Growth {
  Cost before;
  Cost after;
  std::int64_t changedUnits = 0;
  /// The largest is first. Each byte has one cause, so they add up to the whole change.
  std::vector<GrowthCause> causes;
};

/// The causes name files by their ids in the later scan.
Growth growthBetween(const ScanPair& scans, const std::string& root, const TaskControl& control);

}  // namespace includelens

// How the build's code bytes differ between two scans, and which lines account for it.
#pragma once

#include <string>
#include <vector>

#include "graph/scan/scan.hpp"

namespace includelens {

struct GrowthCause {
  enum class Kind : std::uint8_t {
    added,     ///< The line brings in `target`, which the unit did not read.
    removed,   ///< The reverse; the line is that of the earlier text.
    edited,    ///< The file's own code changed, first at this line.
    branches,  ///< The file is the same, but other macros select other code in it.
    newUnit,   ///< The own code of a source that did not exist.
  };
  Kind kind = Kind::added;
  FileLine at;
  FileId target{};
  std::int64_t codeBytes = 0;
  std::int64_t units = 0;
};

struct Growth {
  std::int64_t before = 0;
  std::int64_t after = 0;
  std::int64_t changedUnits = 0;
  /// Largest first. Each byte has one cause, so they add up to the whole change.
  std::vector<GrowthCause> causes;
};

/// `before` must descend from `after`, with the same database; it knows the path of every file named.
Growth growthBetween(const Scan& before, const Scan& after, const std::string& root,
                     const TaskControl& control);

}  // namespace includelens

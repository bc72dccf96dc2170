// How much of the build each file is, and by which lines it gets there.
#pragma once

#include <vector>

#include "graph/model/file_kinds.hpp"
#include "graph/scan/scan.hpp"

namespace includelens {

/// An entrance is a line at which some units first read a file.
struct Entrance {
  std::size_t units = 0;
  /// The compiler takes this chain most often. It starts at the source of the first unit that takes it.
  std::vector<FileLine> chain;
  std::size_t unitsOfChain = 0;  ///< This many units take it, each from its own source.
};

struct FileProfile {
  FileId file{};
  std::size_t units = 0;
  std::int64_t codeBytes = 0;  ///< This is its own code, summed over all units.
  /// Its own code unless it is external, and the external code that units first read through it. These add up
  /// to the whole build, as `codeBytes` do.
  std::int64_t chargedBytes = 0;
  std::vector<Entrance> entrances;  ///< Only the most common few are listed.
};

/// Returns a profile for each of `scan.files()`, in that order.
std::vector<FileProfile> profileFiles(const Scan& scan, const Ownership& ownership,
                                      const TaskControl& control);

}  // namespace includelens

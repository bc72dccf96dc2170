// How much of the build each file is, and by which lines it gets there.
#pragma once

#include <vector>

#include "graph/scan/scan.hpp"

namespace includelens {

/// One line at which units first read a file.
struct Entrance {
  std::size_t units = 0;
  std::vector<FileLine> chain;  ///< Through that line, by a shortest way within the first of those units.
};

struct FileProfile {
  FileId file{};
  std::size_t units = 0;
  std::int64_t codeBytes = 0;       ///< Its own, summed over the build. These add up to the whole.
  std::vector<Entrance> entrances;  ///< The commonest few.
};

/// For each of `scan.files()`, in that order.
std::vector<FileProfile> profileFiles(const Scan& scan, const TaskControl& control);

}  // namespace includelens

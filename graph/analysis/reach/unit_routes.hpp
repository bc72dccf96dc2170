// Relatives and routes within one unit: the scan's part of reach.hpp.
#pragma once

#include <vector>

#include "graph/model/unit_walk.hpp"
#include "graph/scan/scan.hpp"

namespace includelens {

/// How a file is related to the one in question, on a shortest route.
struct UnitLink {
  std::uint32_t distance = 0;  ///< 1 for a direct include.
  FileId file{};
  FileId via{};
  std::uint32_t line = 0;  ///< 0 when forced.
};

/// What `file` reaches, each file once, nearest first.
std::vector<UnitLink> linksFrom(const UnitGraph& graph, FileId file);
/// What reaches `file`, likewise.
std::vector<UnitLink> linksTo(const UnitGraph& graph, FileId file);

/// A shortest chain through each direct includer of `to`, shortest first, as if `deleted` were gone.
std::vector<Chain> chainsBetween(const Scan& scan, UnitIndex unit, FileId from, FileId to,
                                 std::vector<FileLine> deleted = {});

/// Each file that includes `file` in some unit, with its first such line.
std::vector<UnitLink> directLinksTo(const Scan& scan, FileId file);

}  // namespace includelens

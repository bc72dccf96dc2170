// Reach and routes within one unit, for reach.hpp.
#pragma once

#include <vector>

#include "graph/model/unit_walk.hpp"
#include "graph/scan/scan.hpp"

namespace includelens {

/// A link says how a file is related to the queried file, on a shortest route.
struct UnitLink {
  std::uint32_t distance = 0;  ///< It is 1 for a direct include.
  FileId file{};
  FileId via{};
  std::uint32_t line = 0;  ///< It is 0 for a forced include.
};

/// Returns each file that `file` reaches, nearest first.
std::vector<UnitLink> linksFrom(const UnitGraph& graph, FileId file);
/// Returns each file that reaches `file`, nearest first.
std::vector<UnitLink> linksTo(const UnitGraph& graph, FileId file);

/// Returns a shortest chain through each direct includer of `to`, shortest first, ignoring `deleted` lines.
std::vector<Chain> chainsBetween(const Scan& scan, const UnitGraph& graph, FileId from, FileId to,
                                 std::vector<FileLine> deleted = {});

/// Returns each file that includes or imports `file` in some unit, with its first such line.
std::vector<UnitLink> directLinksTo(const Scan& scan, FileId file);

}  // namespace includelens

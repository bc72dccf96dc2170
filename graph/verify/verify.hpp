// Compares the files that a scan says each unit reads with those that its real compiler reads.
#pragma once

#include <string>
#include <vector>

#include "graph/scan/scan.hpp"

namespace includelens {

struct UnitVerdict {
  UnitIndex unit{};
  std::string skippedBecause;        ///< Empty if the unit was compared.
  std::vector<std::string> missing;  ///< Real paths that only the compiler reads, sorted.
  std::vector<std::string> extra;    ///< Those that only the scan reads.
};

/// Preprocesses at most `sample` units, spread evenly over the database. In database order.
std::vector<UnitVerdict> verifyScan(const Scan& scan, std::size_t sample, const TaskControl& control);

}  // namespace includelens

// Compares the files that a scan says each unit reads with those that its real compiler reads.
#pragma once

#include <string>
#include <vector>

#include "graph/scan/scan.hpp"

namespace includelens {

struct UnitVerdict {
  UnitIndex unit{};
  std::string skippedBecause;        ///< It is empty if the unit was compared.
  std::vector<std::string> missing;  ///< Only the compiler reads these sorted real paths.
  std::vector<std::string> extra;    ///< Only the scan reads these.
};

/// Preprocesses at most `sample` units, spread evenly over the database. The result is in database order.
std::vector<UnitVerdict> verifyScan(const Scan& scan, std::size_t sample, const TaskControl& control);

}  // namespace includelens

// Works out which units a change can affect, so that no other is scanned again.
#pragma once

#include <vector>

#include "graph/scan/scan_state.hpp"

namespace includelens::scan {

/// `after` starts as a copy of `before`. Applies the changes to its texts and its knowledge of the disk, and
/// returns for each unit of `before` whether it must be scanned again.
std::vector<bool> applyChanges(const Scan::State& before, const ScanChanges& changes, Scan::State& after);

}  // namespace includelens::scan

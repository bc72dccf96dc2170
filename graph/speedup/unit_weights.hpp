// What each file costs each unit that reads it.
#pragma once

#include <span>
#include <vector>

#include "graph/model/cost.hpp"
#include "graph/scan/scan.hpp"

namespace includelens {

struct WeighedFile {
  FileId file{};
  Cost cost;
};

/// Returns the files that the units read, each with the most that it costs one of them. They are sorted.
std::vector<WeighedFile> weightsOf(const Scan& scan, std::span<const UnitIndex> units);
Cost totalOf(std::span<const WeighedFile> weights);

/// Plans are judged by seconds where those are measured, and by code bytes otherwise.
inline std::int64_t worthOf(const Cost& cost) {
  return cost.seconds ? cost.seconds.microseconds : cost.codeBytes;
}

}  // namespace includelens

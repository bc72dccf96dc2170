#pragma once

#include <algorithm>
#include <vector>

namespace includelens::timing {

/// `values` must not be empty.
inline float medianOf(std::vector<float> values) {
  std::ranges::sort(values);
  return (values[values.size() / 2] + values[(values.size() - 1) / 2]) / 2;
}

}  // namespace includelens::timing

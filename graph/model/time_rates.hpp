// How long the compiler's front end takes over each file, for its size. A file's time follows its code bytes,
// so one measurement serves for other `#if` branches and for edits that are only being tried.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "graph/model/ids.hpp"

namespace includelens {

struct TimeRates {
  /// Entering a file counts as this many bytes, since one that has only directives takes time too.
  static constexpr std::uint32_t bytesPerEntry = 64;
  static constexpr float untimed = -1;

  // All are in microseconds per byte.
  std::vector<float> byFile;
  float ofOtherHeaders = 0;
  float ofOtherSources = 0;

  bool isTimed(FileId file) const { return file < byFile.size() && byFile[file] != untimed; }
  float rateOf(FileId file, bool isSource) const {
    return isTimed(file) ? byFile[file] : isSource ? ofOtherSources : ofOtherHeaders;
  }
  std::uint32_t microsecondsOf(FileId file, std::uint32_t codeBytes, bool isSource) const {
    const double time = rateOf(file, isSource) * (static_cast<double>(codeBytes) + bytesPerEntry);
    return static_cast<std::uint32_t>(std::min<double>(time, UINT32_MAX));
  }
};

}  // namespace includelens

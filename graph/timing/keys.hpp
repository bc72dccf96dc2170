// What a timing depends on, as short texts that stay the same from run to run.
#pragma once

#include <map>
#include <string>

#include "graph/scan/scan.hpp"

namespace includelens::timing {

/// Returns an empty string if the file cannot be read.
std::string contentKeyOf(const FileSystem& disk, const std::string& path);

/// A unit's key covers its `-D` and `-U` flags and its compiler's predefined macros, which show the version,
/// the target, the standard and the optimisation level.
class FlagKeys {
public:
  explicit FlagKeys(const Scan& scan) : scan_(scan) {}

  std::string of(UnitIndex unit);

private:
  const Scan& scan_;
  std::map<std::shared_ptr<const Toolchain>, std::string> ofToolchains_;
};

}  // namespace includelens::timing

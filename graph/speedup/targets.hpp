// The groups of units that can share a precompiled header.
#pragma once

#include "graph/scan/scan.hpp"

namespace includelens {

struct BuildTarget {
  std::string name;
  bool isCplusplus = true;
  bool hasOtherLanguages = false;  ///< It has other sources than `units`.
  bool isPrecompiled = false;      ///< It has a precompiled header already.
  CompilerFamily compiler = CompilerFamily::gcc;
  std::vector<UnitIndex> units;  ///< They are in its most common language.
};

/// CMake, Meson and Bazel name a target in the paths of its objects. Other units are grouped by their flags,
/// and named by the folder that holds their sources. The result is sorted by name.
std::vector<BuildTarget> targetsOf(const Scan& scan, const std::string& root);

}  // namespace includelens

// The groups of units that a build system configures together.
#pragma once

#include <string>
#include <vector>

#include "graph/scan/scan.hpp"

namespace includelens {

enum class BuildSystem : std::uint8_t { cmake, meson, other };

struct BuildTarget {
  std::string name;
  BuildSystem system = BuildSystem::other;
  bool isCplusplus = true;
  bool hasOtherLanguages = false;  ///< It has sources that no header of its language can precede.
  bool isPrecompiled = false;      ///< It has a precompiled header already.
  bool isJoined = false;           ///< It has unity files already.
  CompilerFamily compiler = CompilerFamily::gcc;
  std::string flags;                         ///< Targets with the same text compile alike.
  std::vector<UnitIndex> units;              ///< They have the target's commonest language and its flags.
  std::vector<UnitIndex> unitsWithOwnFlags;  ///< They have that language too.
};

/// CMake, Meson and Bazel name a target in the paths of its objects. The result is empty for any other path.
std::string targetNamedIn(std::string_view output);

/// Units whose objects name no target are grouped by their flags, and named by the folder that holds their
/// sources. Each configuration has its own targets. The result is sorted by name.
std::vector<BuildTarget> targetsOf(const Scan& scan, const std::string& root);

}  // namespace includelens

// Units that cannot be read to the end, mostly because the build has yet to generate a file. There is no
// telling what such a file will include, so an edit to any header may reach them.
#pragma once

#include <string>
#include <vector>

#include "graph/advice/plan/project.hpp"

namespace includelens::advice {

struct MissingFile {
  UnitIndex unit{};
  std::string name;  ///< The unit's source, or else the first include that it cannot find.
};

/// In the order of the units.
std::vector<MissingFile> findMissingFiles(const Project& project);

}  // namespace includelens::advice

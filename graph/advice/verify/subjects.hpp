// The files that verification may have to compile, in the order that finds faults soonest.
#pragma once

#include <vector>

#include "graph/advice/plan/project.hpp"

namespace includelens::advice {

struct Subject {
  enum class Kind : std::uint8_t {
    unit,
    unitySource,  ///< A source that another includes. Builds without the unity option compile it alone.
    header,       ///< Checked alone only if it is edited, and only for its syntax.
  };
  Kind kind = Kind::unit;
  UnitIndex unit{};  ///< Whose command compiles it.
  FileId file{};
  bool omitsForcedIncludes = false;  ///< A precompiled header would hide what the file lacks.
};

std::vector<Subject> subjectsOf(const Project& project);

}  // namespace includelens::advice

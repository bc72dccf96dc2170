// The files that verification may have to compile, in the order that finds faults soonest.
#pragma once

#include <vector>

#include "graph/advice/plan/project.hpp"

namespace includelens::advice {

struct Subject {
  enum class Kind : std::uint8_t {
    unit,
    unitySource,  ///< Another source includes it, but a non-unity build compiles it alone.
    header,       ///< It is checked alone only if it is edited, and only for its syntax.
  };
  Kind kind = Kind::unit;
  UnitIndex unit{};  ///< This unit's command compiles it.
  FileId file{};
  bool omitsForcedIncludes = false;  ///< A precompiled header would hide what the file lacks.

  bool isUnit() const { return kind == Kind::unit; }
  bool emitsCode() const { return kind != Kind::header; }
};

std::vector<Subject> subjectsOf(const Project& project);

}  // namespace includelens::advice

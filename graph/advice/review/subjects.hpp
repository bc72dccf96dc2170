// The files that verification may have to compile, in the order that finds faults soonest.
#pragma once

#include <vector>

#include "graph/advice/plan/project.hpp"
#include "graph/proof/subject.hpp"

namespace includelens::advice {

std::vector<Subject> subjectsOf(const Project& project);

}  // namespace includelens::advice

// What deleting some includes does to the build, measured by scanning again without them.
#pragma once

#include <map>
#include <set>

#include "graph/project/snapshot.hpp"

namespace includelens {

/// It maps real paths to line numbers.
using LinesByFile = std::map<std::string, std::set<std::uint32_t>>;

struct Deletion {
  std::shared_ptr<const Scan> after;
  Saving saves;
};

/// This changes no file. It throws InputError, naming the file, if one of the lines has no include.
Deletion deleteIncludes(const Snapshot& snapshot, const LinesByFile& lines, const TaskControl& control);

/// Returns the problems that only `after` has. Lines are not compared, since deletions move them.
std::vector<Problem> newProblems(const Scan& before, const Scan& after);

}  // namespace includelens

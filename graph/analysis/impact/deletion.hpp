// What deleting some includes does to the build, measured by scanning again without them.
#pragma once

#include <map>
#include <set>

#include "graph/project/snapshot.hpp"

namespace includelens {

/// Line numbers, by real path.
using LinesByFile = std::map<std::string, std::set<std::uint32_t>>;

struct Deletion {
  std::shared_ptr<const Scan> after;
  Saving saves;
};

/// Changes no file. Throws InputError, naming the file, if one of the lines holds no include.
Deletion deleteIncludes(const Snapshot& snapshot, const LinesByFile& lines, const TaskControl& control);

/// The problems that only `after` has. Their lines are not compared, since deletions move them.
std::vector<Problem> newProblems(const Scan& before, const Scan& after);

}  // namespace includelens

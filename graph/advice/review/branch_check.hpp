// An edit that compiles can still change the program, as when a `config.h` goes and an `#ifdef` flips.
#pragma once

#include <mutex>

#include "graph/advice/review/review.hpp"
#include "graph/proof/library_guards.hpp"

namespace includelens::advice {

class BranchCheck {
public:
  BranchCheck(Review& review, const TaskControl& control);

  /// Repairs or trims the plan until every file that a unit still reads takes its original #if branches.
  void enforce();

private:
  std::string differenceIn(UnitIndex unit, const Scan& edited, UnitIndex editedUnit);
  const LibraryGuards& guardsOf(FileId file);

  Review& review_;
  const Scan& original_;
  TaskControl control_;
  std::vector<Review::Inputs> soundWith_;  ///< Each unit last passed with these inputs.
  std::mutex guardsMutex_;
  std::map<FileId, LibraryGuards> guards_;
};

}  // namespace includelens::advice

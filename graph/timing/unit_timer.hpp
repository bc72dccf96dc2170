// Times one unit, by a trace that its build has left or by compiling it without output.
#pragma once

#include <chrono>
#include <map>

#include "graph/scan/scan.hpp"
#include "graph/support/platform/process.hpp"
#include "graph/support/platform/temporary_folder.hpp"

namespace includelens::timing {

using Deadline = std::chrono::steady_clock::time_point;

/// All times are in microseconds.
struct UnitTiming {
  UnitIndex unit{};
  std::map<FileId, double> byFile;  ///< It is empty without a trace. A file that is missing took no time.
  bool isFromBuild = false;
  double ownCompiler = 0;  ///< The CPU time of the unit's own compiler without a trace, if that was run.
  double ownCompilerOnHeaders = 0;  ///< The same for a source that has only the unit's includes.
  std::string noTraceBecause;
  std::string failure;  ///< Why there is neither kind of time. It is empty if the deadline came first.

  bool succeeded() const { return !byFile.empty() || ownCompiler > 0; }
};

/// Any thread may use it, for different units.
class UnitTimer {
public:
  UnitTimer(const Scan& scan, Deadline deadline, const TaskControl& control)
      : scan_(scan), deadline_(deadline), control_(control) {}

  /// The unit's own compiler is run if there is no trace, or if the result is to `calibrate` the traces.
  UnitTiming time(UnitIndex unit, bool calibrates) const;

private:
  double timeIncludesOf(UnitIndex unit) const;
  bool readBuildsTrace(UnitTiming& timing) const;
  /// Returns false if there is no Clang that takes the entry's flags.
  bool trace(UnitTiming& timing, const CompileEntry& entry) const;
  void takeTrace(UnitTiming& timing, const std::string& path, double scale) const;
  platform::ProcessResult run(platform::ProcessRequest request) const;

  const Scan& scan_;
  Deadline deadline_;
  const TaskControl& control_;
  platform::TemporaryFolder scratch_;
};

}  // namespace includelens::timing

// What each project line and each header costs the whole build. It is immutable, so any thread may read it.
#pragma once

#include <memory>
#include <vector>

#include "graph/model/file_kinds.hpp"
#include "graph/scan/scan.hpp"

namespace includelens {

struct LineSaving {
  FileLine at;
  FileId target{};
  Saving saves;
};

struct HeaderSaving {
  FileId file{};
  std::int64_t units = 0;  ///< This many units read it.
  Saving saves;            ///< The build would save this if no project line included it.
};

class BuildCosts {
public:
  /// Given `earlier`, which must be for a related scan, only the units that differ are measured.
  BuildCosts(std::shared_ptr<const Scan> scan, Ownership ownership, const BuildCosts* earlier,
             const TaskControl& control);
  ~BuildCosts();

  const Scan& scan() const { return *scan_; }
  Size total() const;
  /// The cost of the units that a change to the file rebuilds.
  Cost ofRebuilding(FileId file) const;
  /// This is a look-up. It is zero for a line outside the project: see `measureLinesOf`.
  Saving ofLine(FileLine line) const;
  /// Returns the savings of a file's active includes, in line order. This is a look-up for a project file,
  /// and takes a pass over the units that read any other.
  std::vector<LineSaving> measureLinesOf(FileId file, const TaskControl& control) const;
  bool isProjectFile(FileId file) const;
  /// Returns every active include of the project, most expensive first.
  std::vector<LineSaving> mostExpensiveLines() const;
  /// Returns every header that a project file includes, most expensive first.
  std::vector<HeaderSaving> mostExpensiveHeaders() const;

private:
  struct Totals;
  std::shared_ptr<const Scan> scan_;
  Ownership ownership_;
  std::unique_ptr<Totals> totals_;
};

/// Returns exactly how much less `after` reads than `before`. Both must have the same database.
/// With a configuration, only its units count.
Saving savingBetween(const Scan& before, const Scan& after, const TaskControl& control,
                     std::string_view configuration = {});

}  // namespace includelens

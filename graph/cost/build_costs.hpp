// What each project line and each header costs the whole build. Immutable, so any thread may read it.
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
  std::int64_t units = 0;  ///< That read it.
  Saving saves;            ///< If no project line included it.
};

class BuildCosts {
public:
  /// Given `earlier`, which must be for a related scan, only the units that differ are measured.
  BuildCosts(std::shared_ptr<const Scan> scan, Ownership ownership, const BuildCosts* earlier,
             const TaskControl& control);
  ~BuildCosts();

  const Scan& scan() const { return *scan_; }
  /// The sum of all units' sizes.
  Size total() const;
  /// A look-up. Zero for a line outside the project: see `measureLinesOf`.
  Saving ofLine(FileLine line) const;
  /// The savings of any file's active lines, in line order. A look-up for a project file; any other takes a
  /// pass over the units that read it.
  std::vector<LineSaving> measureLinesOf(FileId file, const TaskControl& control) const;
  bool isProjectFile(FileId file) const;
  /// Every active project line, most expensive first.
  std::vector<LineSaving> mostExpensiveLines() const;
  /// Every header that a project line includes, most expensive first.
  std::vector<HeaderSaving> mostExpensiveHeaders() const;

private:
  struct Totals;
  std::shared_ptr<const Scan> scan_;
  Ownership ownership_;
  std::unique_ptr<Totals> totals_;
};

/// How much less `after` reads than `before`, exactly; negative if it reads more. They have the same
/// database.
Saving savingBetween(const Scan& before, const Scan& after, const TaskControl& control);

}  // namespace includelens

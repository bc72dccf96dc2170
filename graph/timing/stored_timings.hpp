// The timings that `measure` has left for a project, and which of them still hold.
#pragma once

#include <map>
#include <set>

#include "graph/model/time_rates.hpp"
#include "graph/scan/scan.hpp"
#include "graph/timing/timing_file.hpp"

namespace includelens::timing {

/// It is cheap to copy.
class StoredTimings {
public:
  /// Brings them up to date with the scan and with these changes. `earlier` is the scan of the last call.
  void follow(const FileSystem& disk, const Scan& scan, const Scan* earlier,
              const std::vector<std::string>& changedOnDisk);
  bool hasChangedOnDisk(const FileSystem& disk) const;
  bool hasFileOf(const StoredTimings& other) const { return stamp_ == other.stamp_; }

  /// The file need not exist. It is empty if the user has no cache folder.
  const std::string& path() const { return path_; }
  /// Says why a file that exists gives no timings.
  const std::optional<Problem>& problem() const { return problem_; }
  /// Returns null if no timing holds.
  const std::shared_ptr<const TimeRates>& rates() const { return rates_; }
  std::vector<FileTiming> thatHold() const;
  /// The time of all compilations in `.ninja_log`, or zero unless it has nearly all of these units.
  Seconds recordedBuildTime(const Database& units) const;

private:
  void read(const FileSystem& disk);
  void findFlagsInUse(const Scan& scan);
  void readBuildTimes(const FileSystem& disk, const Database& database);
  void makeRates(const Scan& scan);
  bool holds(std::size_t timing) const;

  std::string path_;
  FileStamp stamp_;
  std::optional<Problem> problem_;
  std::shared_ptr<const std::vector<FileTiming>> timings_;
  std::vector<bool> hasSameContents_;
  std::set<std::string> flagsInUse_;
  std::map<std::string, Seconds> buildTimes_;  ///< By configuration.
  std::shared_ptr<const TimeRates> rates_;
};

}  // namespace includelens::timing

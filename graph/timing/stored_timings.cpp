#include "graph/timing/stored_timings.hpp"

#include <fmt/format.h>

#include "graph/build/database/ninja_log.hpp"
#include "graph/model/file_kinds.hpp"
#include "graph/timing/keys.hpp"
#include "graph/timing/median.hpp"

namespace includelens::timing {
namespace {

bool hasSameContents(const FileSystem& disk, const FileTiming& timing) {
  const FileStatus status = disk.statusOf(timing.path);
  return status.kind == FileKind::regular &&
         (status.stamp.changedNs == timing.changedNs || contentKeyOf(disk, timing.path) == timing.contents);
}

}  // namespace

void StoredTimings::follow(const FileSystem& disk, const Scan& scan, const Scan* earlier,
                           const std::vector<std::string>& changedOnDisk) {
  const bool isNewBuild =
      earlier == nullptr || &earlier->database() != &scan.database() || &earlier->setups() != &scan.setups();
  if (isNewBuild || (!changedOnDisk.empty() && hasChangedOnDisk(disk))) {
    *this = {};
    path_ = timingFileOf(scan.database());
    read(disk);
    if (timings_->empty()) return;
    findFlagsInUse(scan);
    readBuildTimes(disk, scan.database());
    makeRates(scan);
    if (!rates_)
      problem_ = {path_, 0, "the timings are for other flags or files; run `includelens measure` again"};
    return;
  }
  const std::vector<bool> before = hasSameContents_;
  for (const std::string& changed : changedOnDisk) {
    // The path may be a folder's.
    auto timing = std::ranges::lower_bound(*timings_, changed, {}, &FileTiming::path);
    for (; timing != timings_->end() && timing->path.starts_with(changed); ++timing)
      hasSameContents_[timing - timings_->begin()] = hasSameContents(disk, *timing);
  }
  if (hasSameContents_ != before) makeRates(scan);
}

bool StoredTimings::hasChangedOnDisk(const FileSystem& disk) const {
  return !path_.empty() && disk.statusOf(path_).stamp != stamp_;
}

void StoredTimings::read(const FileSystem& disk) {
  std::vector<FileTiming> timings;
  if (!path_.empty()) stamp_ = disk.statusOf(path_).stamp;
  try {
    timings = readTimings(disk, path_);
  } catch (const InputError& error) {
    problem_ = {
        path_, 0,
        fmt::format("the timings are ignored, as {}; `includelens measure` replaces them", error.what())};
  }
  for (const FileTiming& timing : timings) hasSameContents_.push_back(hasSameContents(disk, timing));
  timings_ = std::make_shared<const std::vector<FileTiming>>(std::move(timings));
}

void StoredTimings::findFlagsInUse(const Scan& scan) {
  std::set<std::string> wanted;
  for (const FileTiming& timing : *timings_) wanted.insert(timing.flags);
  FlagKeys keys(scan);
  for (UnitIndex unit{}; unit < scan.unitCount() && !wanted.empty(); ++unit)
    flagsInUse_.insert(wanted.extract(keys.of(unit)));
}

void StoredTimings::readBuildTimes(const FileSystem& disk, const Database& database) {
  const std::vector<std::optional<std::int64_t>> milliseconds = recordedBuildTimes(disk, database);
  std::map<std::string, std::pair<std::size_t, std::size_t>> recordedAndAll;
  for (std::size_t unit = 0; unit < milliseconds.size(); ++unit) {
    const std::string& configuration = database.entries[unit].configuration;
    buildTimes_[configuration].microseconds += milliseconds[unit].value_or(0) * 1000;
    recordedAndAll[configuration].first += milliseconds[unit] ? 1 : 0;
    ++recordedAndAll[configuration].second;
  }
  for (const auto& [configuration, units] : recordedAndAll) {
    constexpr std::size_t leastRecordedPercent = 90;
    if (units.first * 100 < units.second * leastRecordedPercent) buildTimes_[configuration] = {};
  }
}

Seconds StoredTimings::recordedBuildTime(const Database& units) const {
  if (!rates_ || units.entries.empty()) return {};
  const std::string& configuration = units.entries.front().configuration;
  return configuration == units.entries.back().configuration ? buildTimes_.at(configuration) : Seconds();
}

bool StoredTimings::holds(std::size_t timing) const {
  return hasSameContents_[timing] && flagsInUse_.contains((*timings_)[timing].flags);
}

std::vector<FileTiming> StoredTimings::thatHold() const {
  std::vector<FileTiming> holding;
  for (std::size_t timing = 0; timing < hasSameContents_.size(); ++timing) {
    if (holds(timing)) holding.push_back((*timings_)[timing]);
  }
  return holding;
}

// The rates for untimed files count the edited ones too, so that saving a file changes no other's time.
void StoredTimings::makeRates(const Scan& scan) {
  TimeRates rates;
  std::vector<float> ofHeaders;
  std::vector<float> ofSources;
  for (std::size_t at = 0; at < timings_->size(); ++at) {
    const FileTiming& timing = (*timings_)[at];
    if (!flagsInUse_.contains(timing.flags)) continue;
    (hasSourceExtension(timing.path) ? ofSources : ofHeaders).push_back(timing.microsecondsPerByte);
    if (!holds(at)) continue;
    const FileId file = scan.idOf(timing.path);
    if (file >= rates.byFile.size()) rates.byFile.resize(file + 1, TimeRates::untimed);
    rates.byFile[file] = timing.microsecondsPerByte;
  }
  rates_.reset();
  if (rates.byFile.empty()) return;
  rates.ofOtherHeaders = medianOf(ofHeaders.empty() ? ofSources : ofHeaders);
  rates.ofOtherSources = medianOf(ofSources.empty() ? ofHeaders : ofSources);
  rates_ = std::make_shared<const TimeRates>(std::move(rates));
}

}  // namespace includelens::timing

#include "graph/timing/measure.hpp"

#include <mutex>

#include <fmt/format.h>

#include "graph/timing/keys.hpp"
#include "graph/timing/median.hpp"
#include "graph/timing/sample.hpp"
#include "graph/timing/unit_timer.hpp"

namespace includelens::timing {
namespace {

/// The first few units, and then one in so many, are compiled without a trace too.
constexpr std::size_t calibrationInterval = 4;

/// The code bytes of each file, summed over the build.
std::vector<std::int64_t> bytesReadOf(const Scan& scan) {
  std::vector<std::int64_t> bytes(scan.files().empty() ? 0 : std::ranges::max(scan.files()) + 1);
  for (const UnitIndex unit : scan.units()) {
    for (const UnitGraph::Entry& entry : scan.parsedGraphOf(unit).entries)
      bytes[entry.file] += entry.codeBytes;
  }
  return bytes;
}

// Users can edit only their own files, and a second run is mostly for the files that the first left out.
std::vector<std::int64_t> worthOfTiming(const Scan& scan, const Ownership& ownership,
                                        std::vector<std::int64_t> bytes) {
  constexpr int ownFileWeight = 10;
  constexpr int untimedFileWeight = 100;
  for (const FileId file : scan.files()) {
    bytes[file] += TimeRates::bytesPerEntry * std::ssize(scan.readersOf(file));
    if (ownership.isProjectFile(scan.pathOf(file))) bytes[file] *= ownFileWeight;
    if (scan.timeRates() == nullptr || !scan.timeRates()->isTimed(file)) bytes[file] *= untimedFileWeight;
  }
  return bytes;
}

std::vector<UnitTiming> timeUnits(const Scan& scan, UnitSample sample, std::chrono::seconds budget,
                                  const TaskControl& control) {
  const Deadline deadline = std::chrono::steady_clock::now() + budget;
  const UnitTimer timer(scan, deadline, control);
  std::vector<UnitTiming> timings;
  std::size_t started = 0;
  std::mutex mutex;
  const auto next = [&]() -> std::optional<std::pair<UnitIndex, bool>> {
    const std::scoped_lock lock(mutex);
    const auto left = std::chrono::ceil<std::chrono::seconds>(deadline - std::chrono::steady_clock::now());
    const std::optional<UnitIndex> unit = left.count() > 0 ? sample.take() : std::nullopt;
    if (!unit) return std::nullopt;
    if (control.progress) control.progress("Timing, in seconds", (budget - left).count(), budget.count());
    ++started;
    return std::pair(*unit, started <= calibrationInterval || started % calibrationInterval == 0);
  };
  parallelFor(control, {}, control.workersFor(scan.unitCount()), [&](std::size_t, unsigned) {
    while (const auto job = next()) {
      UnitTiming timing = timer.time(job->first, job->second);
      const std::scoped_lock lock(mutex);
      if (!timing.succeeded()) sample.giveBack(timing.unit);
      timings.push_back(std::move(timing));
    }
  });
  return timings;
}

/// How long the units' own compiler takes for each second of a trace.
struct Calibration {
  double ofHeaders = 1;
  double ofSources = 1;
};

// A trace charges to the source some of the work that the headers cause, so the two are scaled apart.
Calibration calibrationOf(const Scan& scan, const std::vector<UnitTiming>& timings) {
  double tracedHeaders = 0;
  double tracedSources = 0;
  double ownHeaders = 0;
  double ownSources = 0;
  for (const UnitTiming& timing : timings) {
    if (timing.ownCompilerOnHeaders == 0) continue;
    for (const auto& [file, time] : timing.byFile)
      (file == scan.sourceOf(timing.unit) ? tracedSources : tracedHeaders) += time;
    ownHeaders += timing.ownCompilerOnHeaders;
    ownSources += timing.ownCompiler - timing.ownCompilerOnHeaders;
  }
  if (tracedHeaders == 0 || tracedSources == 0) return {};
  // The time of small sources is lost in the noise of the two runs.
  constexpr double leastScale = 0.5;
  return {ownHeaders / tracedHeaders, std::max(ownSources / tracedSources, leastScale)};
}

/// Gathers the rates that the timed units give for each file.
class RateSamples {
public:
  explicit RateSamples(const Scan& scan) : scan_(scan), keys_(scan) {}

  void addTraced(const UnitTiming& timing, Calibration calibration) {
    const std::string flags = keys_.of(timing.unit);
    for (const auto& [file, bytes] : bytesByFile(timing.unit)) {
      const auto time = timing.byFile.find(file);
      const double scale =
          file == scan_.sourceOf(timing.unit) ? calibration.ofSources : calibration.ofHeaders;
      add(file, time == timing.byFile.end() ? 0 : time->second * scale / bytes, flags);
    }
  }

  /// Shares the unit's time, less that of the traced files, among its other files by their bytes.
  void addUntraced(const UnitTiming& timing) {
    std::map<FileId, double> untraced = bytesByFile(timing.unit);
    double allBytes = 0;
    double restBytes = 0;
    double restTime = timing.ownCompiler;
    std::erase_if(untraced, [&](const auto& item) {
      const auto& [file, bytes] = item;
      const auto known = samples_.find(file);
      const bool isTraced = known != samples_.end() && known->second.isTraced;
      allBytes += bytes;
      restBytes += isTraced ? 0 : bytes;
      restTime -= isTraced ? medianOf(known->second.rates) * bytes : 0;
      return isTraced;
    });
    const std::string flags = keys_.of(timing.unit);
    for (const auto& [file, bytes] : untraced) {
      // The rest is mostly the source's own instantiations, or mere noise, so headers get the plain average.
      const double average = timing.ownCompiler / allBytes;
      const double left = std::max(restTime - average * (restBytes - bytes), average * bytes);
      add(file, file == scan_.sourceOf(timing.unit) ? left / bytes : average, flags);
      samples_[file].isTraced = false;
    }
  }

  /// Returns the `earlier` timings with these laid over them.
  std::vector<FileTiming> over(std::vector<FileTiming> earlier) const {
    std::erase_if(earlier,
                  [&](const FileTiming& timing) { return samples_.contains(scan_.idOf(timing.path)); });
    for (const auto& [file, samples] : samples_) {
      const std::string& path = scan_.pathOf(file);
      const std::string contents = contentKeyOf(realFileSystem(), path);
      const FileStamp stamp = realFileSystem().statusOf(path).stamp;
      // The compiler read the disk, so a file that is unsaved or was saved meanwhile is left untimed.
      const auto unsaved = scan_.replacedTexts().find(path);
      if (unsaved == scan_.replacedTexts().end() ? stamp == scan_.stampOf(file)
                                                 : realFileSystem().holdsText(path, *unsaved->second)) {
        earlier.push_back({path, contents, samples.flags, stamp.changedNs, medianOf(samples.rates)});
      }
    }
    return earlier;
  }

private:
  struct Samples {
    std::vector<float> rates;
    std::string flags;
    bool isTraced = true;
  };

  std::map<FileId, double> bytesByFile(UnitIndex unit) const {
    std::map<FileId, double> bytes;
    for (const UnitGraph::Entry& entry : scan_.parsedGraphOf(unit).entries)
      bytes[entry.file] += entry.codeBytes + TimeRates::bytesPerEntry;
    return bytes;
  }

  void add(FileId file, double rate, const std::string& flags) {
    samples_.try_emplace(file, Samples{.flags = flags})
        .first->second.rates.push_back(static_cast<float>(rate));
  }

  const Scan& scan_;
  FlagKeys keys_;
  std::map<FileId, Samples> samples_;
};

double coverageOf(const Scan& scan, const std::vector<FileTiming>& timings,
                  const std::vector<std::int64_t>& bytes) {
  std::int64_t all = 0;
  std::int64_t timed = 0;
  for (const std::int64_t ofFile : bytes) all += ofFile;
  for (const FileTiming& timing : timings) {
    if (const std::optional<FileId> file = scan.find(timing.path)) timed += bytes[*file];
  }
  return all == 0 ? 1 : static_cast<double>(timed) / static_cast<double>(all);
}

[[noreturn]] void throwNothingTimed(const Scan& scan, const std::string& root, const Measurement& measurement,
                                    std::chrono::seconds budget) {
  if (measurement.usedWholeBudget)
    throw InputError(fmt::format("no unit was compiled within {} s; raise the budget", budget.count()));
  if (measurement.failed.empty()) throw InputError("the compile database names no source that can be read");
  const UnitRemark& first = measurement.failed.front();
  throw InputError(fmt::format("no unit could be timed; {}: {}",
                               displayPath(root, scan.pathOf(scan.sourceOf(first.unit))), first.reason));
}

}  // namespace

Measurement measure(const Scan& scan, const Ownership& ownership, const StoredTimings& stored,
                    std::chrono::seconds budget, const TaskControl& control) {
  if (stored.path().empty())
    throw InputError("there is no folder for the timings; set XDG_CACHE_HOME or HOME");
  const std::vector<std::int64_t> bytes = bytesReadOf(scan);
  const auto started = std::chrono::steady_clock::now();
  std::vector<UnitTiming> timings =
      timeUnits(scan, UnitSample(scan, worthOfTiming(scan, ownership, bytes)), budget, control);
  Measurement measurement{.usedWholeBudget = std::chrono::steady_clock::now() - started >= budget};

  const Calibration calibration = calibrationOf(scan, timings);
  RateSamples samples(scan);
  std::ranges::sort(timings, {},
                    [](const UnitTiming& one) { return std::pair(one.byFile.empty(), one.unit); });
  for (const UnitTiming& timing : timings) {
    measurement.units += timing.succeeded() ? 1 : 0;
    measurement.unitsFromBuild += timing.isFromBuild ? 1 : 0;
    if (!timing.byFile.empty()) {
      samples.addTraced(timing, timing.isFromBuild ? Calibration() : calibration);
    } else if (timing.succeeded()) {
      samples.addUntraced(timing);
      measurement.scaledByBytes.push_back({timing.unit, timing.noTraceBecause});
    } else if (!timing.failure.empty()) {
      measurement.failed.push_back({timing.unit, timing.failure});
    }
  }
  if (measurement.units == 0) throwNothingTimed(scan, ownership.root, measurement, budget);
  const std::vector<FileTiming> all = samples.over(stored.thatHold());
  writeTimings(stored.path(), all);
  measurement.coverage = coverageOf(scan, all, bytes);
  return measurement;
}

}  // namespace includelens::timing

#include "graph/timing/unit_timer.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "graph/build/compilers/driver.hpp"
#include "graph/build/compilers/vetted_command.hpp"
#include "graph/timing/time_trace.hpp"

namespace includelens::timing {
namespace {

constexpr std::uint64_t maxTraceBytes = 512 << 20;

bool isTimeout(const platform::ProcessResult& result) {
  return result.end == platform::ProcessResult::End::timedOut;
}

}  // namespace

UnitTiming UnitTimer::time(UnitIndex unit, bool calibrates) const {
  UnitTiming timing{.unit = unit};
  if (readBuildsTrace(timing)) return timing;
  VettedCommand own = scan_.setups().vettedCommandFor(scan_.database().entries[unit]);
  timing.failure = own.refusal;
  if (!own.refusal.empty()) return timing;
  CompileEntry entry = scan_.database().entries[unit];
  entry.prefersClang = entry.prefersClang || own.family != CompilerFamily::clang;
  if (!trace(timing, entry) && own.family != CompilerFamily::clang &&
      std::erase_if(entry.arguments, driver::mayBeForGccAlone) > 0) {
    trace(timing, entry);
  }
  if (!timing.byFile.empty() && !calibrates) return timing;
  own.add(driver::timingArguments(own.family));
  const platform::ProcessResult result = run(std::move(own.request));
  if (result.succeeded()) timing.ownCompiler = static_cast<double>(result.cpuTime.count());
  if (result.succeeded() && !timing.byFile.empty()) timing.ownCompilerOnHeaders = timeIncludesOf(unit);
  if (!timing.succeeded() && !isTimeout(result)) timing.failure = "its compiler " + result.failure();
  return timing;
}

double UnitTimer::timeIncludesOf(UnitIndex unit) const {
  std::string text;
  for (const IncludeSite& site : scan_.includesOf(scan_.sourceOf(unit), unit)) {
    if (site.targets.empty()) continue;
    text += site.style == IncludeStyle::angled
                ? fmt::format("#include <{}>\n", site.name)
                : fmt::format("#include \"{}\"\n", scan_.pathOf(site.targets[0]));
  }
  CompileEntry entry = scan_.database().entries[unit];
  entry.file =
      scratch_.write(fmt::format("includes-{}{}", fmt::underlying(unit), extensionOf(entry.file)), text);
  VettedCommand command = scan_.setups().vettedCommandFor(entry);
  if (!command.refusal.empty()) return 0;
  command.add(driver::timingArguments(command.family));
  const platform::ProcessResult result = run(std::move(command.request));
  return result.succeeded() ? static_cast<double>(result.cpuTime.count()) : 0;
}

bool UnitTimer::readBuildsTrace(UnitTiming& timing) const {
  const std::string& output = scan_.database().entries[timing.unit].output;
  const std::string path = output.substr(0, output.size() - extensionOf(output).size()) + ".json";
  const FileStatus status = realFileSystem().statusOf(path);
  const auto isNewer = [&](FileId file) { return scan_.stampOf(file).modifiedNs > status.stamp.modifiedNs; };
  if (output.empty() || status.kind != FileKind::regular ||
      std::ranges::any_of(scan_.filesOf(timing.unit), isNewer)) {
    return false;
  }
  takeTrace(timing, path, 1);
  timing.isFromBuild = !timing.byFile.empty();
  return timing.isFromBuild;
}

// The command is vetted anew, since a flag that is safe for GCC may not be for Clang.
bool UnitTimer::trace(UnitTiming& timing, const CompileEntry& entry) const {
  VettedCommand clang = scan_.setups().vettedCommandFor(entry);
  if (clang.family != CompilerFamily::clang) {
    timing.noTraceBecause = "no Clang is installed that takes its flags";
    return false;
  }
  const std::string name = fmt::format("{}.json", fmt::underlying(timing.unit));
  const std::string path = scratch_.vacate(name);
  const PreprocessorSetup setup = scan_.setups().setupFor(entry);
  clang.add(driver::tracingArguments(*setup.toolchain, path));
  const auto started = std::chrono::steady_clock::now();
  const platform::ProcessResult result = run(std::move(clang.request));
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - started;
  if (result.succeeded()) {
    // A trace is in wall time, which a busy machine stretches.
    takeTrace(timing, path, std::min(result.cpuTime / elapsed, 1.0));
  } else {
    timing.noTraceBecause = "Clang " + result.failure();
  }
  scratch_.vacate(name);
  return result.succeeded() || !driver::rejectsArgument(result.errors);
}

void UnitTimer::takeTrace(UnitTiming& timing, const std::string& path, double scale) const {
  TimeByPath times;
  try {
    times = readTimeTrace(realFileSystem().readText(path, maxTraceBytes));
  } catch (const InputError& error) {
    timing.noTraceBecause = fmt::format("Clang's trace is unusable, as {}", error.what());
  }
  const std::string& directory = scan_.database().entries[timing.unit].directory;
  for (const auto& [written, time] : times) {
    // Clang reads its own builtin headers in place of GCC's, and those count for the source.
    const std::optional<FileId> file = scan_.find(platform::realPath(joinPath(directory, written)));
    const bool isRead = file && std::ranges::binary_search(scan_.readersOf(*file), timing.unit);
    timing.byFile[isRead ? *file : scan_.sourceOf(timing.unit)] += time * scale;
  }
}

platform::ProcessResult UnitTimer::run(platform::ProcessRequest request) const {
  request.timeLimit =
      std::chrono::duration_cast<std::chrono::milliseconds>(deadline_ - std::chrono::steady_clock::now());
  request.stop = control_.stop;
  platform::ProcessResult result = platform::runProcess(request);
  control_.throwIfCancelled();
  return result;
}

}  // namespace includelens::timing

#include "graph/speedup/stopwatch.hpp"

#include <algorithm>
#include <map>
#include <mutex>

#include <fmt/format.h>

#include "graph/build/compilers/driver.hpp"
#include "graph/speedup/plan_patch.hpp"
#include "graph/support/input_error.hpp"
#include "graph/support/paths.hpp"
#include "graph/support/platform/temporary_folder.hpp"
#include "graph/support/text_key.hpp"

namespace includelens {
namespace {

class Stopwatch {
public:
  Stopwatch(const SpeedUpPlan& plan, const TaskControl& control) : scan_(*plan.scan), control_(control) {
    for (const TargetPlan& target : plan.targets) {
      for (Batch& batch : target.batches()) {
        if (!batch.headers.empty()) ++headers_[target.headerSet].users;
        batches_.emplace_back(&target, std::move(batch));
      }
    }
    // The order is arbitrary, so that any first few are a fair sample, and is the same in every run.
    std::ranges::sort(batches_, {},
                      [this](const auto& one) { return keyOfText(entryOf(one.second.units[0]).id); });
  }

  TimedPlan run(std::chrono::seconds budget) {
    const auto deadline = std::chrono::steady_clock::now() + budget;
    TimedPlan timed;
    std::mutex mutex;
    parallelFor(control_, "Timing the plan", batches_.size(), [&](std::size_t item, unsigned) {
      if (item > 0 && std::chrono::steady_clock::now() > deadline) return;
      const auto& [target, batch] = batches_[item];
      const std::string name = std::to_string(item);
      Seconds before;
      for (const UnitIndex unit : batch.units)
        before += compile(entryOf(unit), driver::objectArguments(folder_.vacate(name + ".o")));
      const Seconds after =
          batch.units.size() == 1 && batch.headers.empty() ? before : compileWithPlan(*target, batch, name);
      folder_.vacate(name + ".o");
      const std::scoped_lock lock(mutex);
      timed = {timed.before + before, timed.after + after, timed.units + batch.units.size()};
    });
    return timed;
  }

private:
  struct Header {
    std::int64_t users = 0;
    std::mutex mutex;
    std::string path;
    Seconds time;
  };

  const CompileEntry& entryOf(UnitIndex unit) const { return scan_.database().entries[unit]; }

  Seconds compile(const CompileEntry& entry, driver::Arguments arguments) const {
    VettedCommand command = scan_.setups().vettedCommandFor(entry);
    if (command.style != DriverStyle::gnu) command.refusal = "only GCC and Clang can be timed";
    if (!command.refusal.empty())
      throw InputError(fmt::format("{} cannot be timed: {}", entry.id, command.refusal));
    command.add(std::move(arguments));
    command.request.timeLimit = std::chrono::hours(1);
    command.request.stop = control_.stop;
    const platform::ProcessResult result = platform::runProcess(command.request);
    control_.throwIfCancelled();
    if (!result.succeeded())
      throw InputError(fmt::format("the compiler {}, in the batch of {}; --verify repairs a plan that fails",
                                   result.failure(), entry.id));
    return {result.cpuTime.count()};
  }

  Seconds compileWithPlan(const TargetPlan& target, const Batch& batch, const std::string& name) {
    CompileEntry entry = entryOf(batch.units[0]);
    driver::Arguments arguments = driver::objectArguments(folder_.vacate(name + ".o"));
    Seconds share;
    if (!batch.headers.empty()) {
      Header& header = headers_.at(target.headerSet);
      const std::scoped_lock lock(header.mutex);
      if (header.path.empty()) {
        CompileEntry precompiling = entry;
        precompiling.file = folder_.write(fmt::format("{}.{}", name, target.target.isCplusplus ? "hpp" : "h"),
                                          headerTextOf(target));
        header.time =
            compile(precompiling, driver::headerArguments(target.target.compiler, precompiling.file));
        header.path = precompiling.file;
      }
      share = {header.time.microseconds / header.users};
      arguments.insert(arguments.end(), {"-include", header.path});
    }
    if (batch.units.size() > 1)
      entry.file =
          folder_.write(name + std::string(extensionOf(entry.file)), sourceTextOf(scan_, {batch.units}));
    return share + compile(entry, std::move(arguments));
  }

  const Scan& scan_;
  const TaskControl& control_;
  platform::TemporaryFolder folder_;
  std::vector<std::pair<const TargetPlan*, Batch>> batches_;
  std::map<std::size_t, Header> headers_;
};

}  // namespace

TimedPlan timePlan(const SpeedUpPlan& plan, std::chrono::seconds budget, const TaskControl& control) {
  return Stopwatch(plan, control).run(budget);
}

}  // namespace includelens

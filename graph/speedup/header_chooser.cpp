#include "graph/speedup/header_chooser.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "graph/names/include_spelling.hpp"
#include "graph/speedup/unit_weights.hpp"

namespace includelens {
namespace {

/// A further header has to save one part in this many of what the batches cost, and all of them together one
/// in `minTotalGainDivisor`.
constexpr std::int64_t minGainDivisor = 500;
constexpr std::int64_t minTotalGainDivisor = 20;
/// A shorter history says too little. A file seldom changes if, once made, at most one commit in so many
/// changed it.
constexpr std::size_t commitsPerChange = 100;

class HeaderChooser {
public:
  HeaderChooser(const JoinGuard& guard, const ChangeHistory& history, std::span<TargetPlan* const> plans)
      : guard_(guard),
        scan_(guard.scan()),
        history_(history),
        plans_(plans),
        overhead_(precompilingOverheadOf(plans[0]->target.compiler)) {
    for (TargetPlan* plan : plans) {
      for (Batch& batch : plan->batches()) {
        for (const WeighedFile& weight : weightsOf(scan_, batch.units)) {
          if (files_.size() <= weight.file) files_.resize(weight.file + std::size_t{1});
          files_[weight.file].cost += weight.cost;
          ++files_[weight.file].readers;
          total_ += weight.cost;
        }
        users_.push_back({plan, std::move(batch.units)});
      }
    }
  }

  // Asking the guard takes long, so only the best candidate is asked about.
  void run(const TaskControl& control) {
    std::vector<Candidate> candidates = findCandidates();
    std::vector<Candidate> chosen;
    Cost saved;
    while (!candidates.empty()) {
      control.throwIfCancelled();
      for (Candidate& candidate : candidates) candidate.gain = gainOf(candidate);
      const auto best =
          std::ranges::max_element(candidates, {}, [](const Candidate& one) { return worthOf(one.gain); });
      if (worthOf(best->gain) * minGainDivisor <= worthOf(total_)) break;
      if (!std::exchange(best->isChecked, true)) {
        if (!findConflicts(*best)) candidates.erase(best);
        continue;
      }
      saved += best->gain;
      take(*best, chosen);
      candidates.erase(best);
    }
    if (worthOf(saved) * minTotalGainDivisor <= worthOf(total_)) return;
    std::ranges::stable_partition(chosen,
                                  [&](const Candidate& one) { return !guard_[one.reading.start].isOwn; });
    for (TargetPlan* plan : plans_) record(chosen, *plan);
  }

private:
  struct FileUse {
    Cost cost;  ///< It is summed over the batches that read the file.
    std::int64_t readers = 0;
    std::int64_t skippingReaders = 0;
    bool isPrecompiled = false;
  };
  struct User {
    TargetPlan* plan = nullptr;
    std::vector<UnitIndex> units;
  };
  using Conflicts = std::map<std::size_t, std::string>;  ///< These index `users_`.
  struct Candidate {
    Reading reading;
    std::string spelling;
    bool isChecked = false;
    Conflicts conflicts;
    Cost gain;
  };

  /// Returns how the project's files include each header, if they do under no condition and in no braces.
  std::map<FileId, std::string_view> plainIncludesOf(UnitIndex unit) const {
    std::map<FileId, std::string_view> plain;
    for (std::vector pending{scan_.sourceOf(unit)}; !pending.empty();) {
      const FileId file = pending.back();
      pending.pop_back();
      // Generated code names a library's inner headers.
      if (!guard_.ownership().isProjectFile(scan_.pathOf(file))) continue;
      for (const FileTraits::Include& include : guard_[file].includes) {
        if (!include.isConditional && !include.isInBraces && guard_.readingOf(unit).set.has(include.target) &&
            plain.emplace(include.target, include.spelling).second)
          pending.push_back(include.target);
      }
    }
    return plain;
  }

  bool mayComeFirst(const Reading& reading) const {
    const FileId header = reading.start;
    // A header such as <QString> has no guard, but only includes one that has.
    const bool repeats =
        !scan_.isGuarded(header) && (guard_[header].isOwn || files_[header].cost.codeBytes > 0);
    const bool isStandard = guard_.ownership().isStandardHeader(scan_.pathOf(header));
    if (guard_[header].isSource || repeats ||
        (!isStandard && (guard_[header].definesSymbols || guard_[header].leavesPragma)))
      return false;
    return std::ranges::all_of(reading.files, [&](FileId file) {
      const FileTraits& traits = guard_[file];
      const std::string& path = scan_.pathOf(file);
      return !traits.isOwn ||
             (history_.commits >= commitsPerChange && guard_.ownership().isProjectFile(path) &&
              history_.commitsChanging(path) <= 1 + history_.commits / commitsPerChange &&
              !traits.definesObjects && !traits.definesSymbols);
    });
  }

  std::vector<Candidate> findCandidates() const {
    struct Use {
      UnitIndex firstUnit{};
      std::size_t users = 0;
      std::set<std::string_view> spellings;
    };
    std::map<FileId, Use> uses;
    for (const User& user : users_) {
      std::set<FileId> counted;
      for (const UnitIndex unit : user.units) {
        for (const auto& [header, spelling] : plainIncludesOf(unit)) {
          Use& use = uses.try_emplace(header, Use{unit}).first->second;
          use.users += counted.insert(header).second ? 1 : 0;
          use.spellings.insert(spelling);
        }
      }
    }
    const Scan::Resolver resolver = scan_.resolverFor(users_[0].units[0]);
    std::vector<Candidate> candidates;
    for (const auto& [header, use] : uses) {
      // A library that only a few sources include may be optional, and missing from another configuration.
      const bool isAtHand = guard_[header].isOwn || guard_.ownership().isStandardHeader(scan_.pathOf(header));
      if (use.users < 2 || (!isAtHand && 2 * use.users < users_.size())) continue;
      const auto spelling = std::ranges::find_if(use.spellings, [&](std::string_view one) {
        return resolveSpelling(resolver, one, "/no folder/pch.h") == scan_.pathOf(header);
      });
      Reading reading = guard_.readingOf(header, use.firstUnit);
      if (spelling != use.spellings.end() && mayComeFirst(reading))
        candidates.push_back({std::move(reading), std::string(*spelling)});
    }
    std::ranges::sort(candidates, {}, &Candidate::spelling);
    return candidates;
  }

  /// Returns false if a group would have to go without, which a build system cannot be told.
  bool findConflicts(Candidate& candidate) const {
    for (std::size_t at = 0; at < users_.size(); ++at) {
      for (const UnitIndex unit : users_[at].units) {
        std::optional<Clash> clash = guard_.clashBetween(candidate.reading, guard_.readingOf(unit));
        if (clash && users_[at].units.size() > 1) return false;
        if (clash) candidate.conflicts[at] = std::move(clash->reason);
      }
    }
    return true;
  }

  /// Returns what precompiling the file saves if these further users go without.
  Cost savingOf(FileId id, const std::vector<std::size_t>& further) const {
    const FileUse& file = files_[id];
    const auto readsIt = [&](std::size_t user) {
      return guard_.readingOf(users_[user].units[0]).set.has(id);
    };
    const std::int64_t spared = file.readers - file.skippingReaders - std::ranges::count_if(further, readsIt);
    const std::int64_t loaders = std::ssize(users_) - std::ssize(skipped_) - std::ssize(further);
    return file.cost * (100 * spared - overhead_.toBuild - overhead_.toLoad * loaders) / (100 * file.readers);
  }

  Cost gainOf(const Candidate& candidate) const {
    std::vector<std::size_t> further;
    for (const auto& [user, reason] : candidate.conflicts) {
      if (!skipped_.contains(user)) further.push_back(user);
    }
    Cost gain;
    for (const FileId file : candidate.reading.files) {
      if (!files_[file].isPrecompiled) gain += savingOf(file, further);
    }
    for (const FileId file : further.empty() ? std::span<const FileId>() : precompiled_)
      gain += savingOf(file, further) + -savingOf(file, {});
    return gain;
  }

  void take(Candidate& candidate, std::vector<Candidate>& chosen) {
    for (const FileId file : candidate.reading.files) {
      if (!std::exchange(files_[file].isPrecompiled, true)) precompiled_.push_back(file);
    }
    for (const auto& conflict : candidate.conflicts) {
      if (!skipped_.insert(conflict).second) continue;
      for (const FileId file : guard_.readingOf(users_[conflict.first].units[0]).files)
        ++files_[file].skippingReaders;
    }
    std::erase_if(chosen, [&](const Candidate& earlier) {
      if (candidate.reading.set.has(earlier.reading.start)) candidate.gain += earlier.gain;
      return candidate.reading.set.has(earlier.reading.start);
    });
    chosen.push_back(std::move(candidate));
  }

  /// A target gets the share of the saving that it has of the users.
  void record(const std::vector<Candidate>& chosen, TargetPlan& plan) const {
    std::int64_t users = 0;
    std::int64_t units = 0;
    for (std::size_t at = 0; at < users_.size(); ++at) {
      if (users_[at].plan != &plan) continue;
      if (skipped_.contains(at)) {
        plan.withoutHeaders.push_back({users_[at].units[0], skipped_.at(at)});
      } else {
        ++users;
        units += std::ssize(users_[at].units);
      }
    }
    if (users == 0) return plan.withoutHeaders.clear();
    for (const Candidate& one : chosen) {
      const Cost share = one.gain * users / (std::ssize(users_) - std::ssize(skipped_));
      plan.headers.push_back({one.reading.start, one.spelling, {share, units}});
      plan.headersSave = {plan.headersSave + share, units};
    }
    for (const UnitIndex unit : plan.target.unitsWithOwnFlags)
      plan.withoutHeaders.push_back({unit, "it has flags of its own, or uses modules"});
  }

  const JoinGuard& guard_;
  const Scan& scan_;
  const ChangeHistory& history_;
  std::span<TargetPlan* const> plans_;
  PrecompilingOverhead overhead_;
  std::vector<User> users_;
  std::vector<FileUse> files_;
  Cost total_;
  std::vector<FileId> precompiled_;
  Conflicts skipped_;
};

}  // namespace

void chooseHeaders(const JoinGuard& guard, const ChangeHistory& history, std::span<TargetPlan* const> plans,
                   const TaskControl& control) {
  HeaderChooser(guard, history, plans).run(control);
}

}  // namespace includelens

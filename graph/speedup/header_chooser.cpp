#include "graph/speedup/header_chooser.hpp"

#include <algorithm>
#include <map>

#include "graph/speedup/precompilable.hpp"
#include "graph/support/sorted.hpp"

namespace includelens {
namespace {

/// What precompiling costs, in percent of the cost of parsing the same headers.
struct Overhead {
  std::int64_t toBuild = 0;
  std::int64_t toLoad = 0;
};
constexpr Overhead overheadOfGcc{200, 15};
constexpr Overhead overheadOfClang{130, 5};

/// A further header has to save this part of the target's cost.
constexpr std::int64_t minGainDivisor = 500;

class HeaderChooser {
public:
  HeaderChooser(const IndexedGraph& graph, const BuildTarget& target)
      : graph_(graph),
        scan_(graph.scan()),
        target_(target),
        overhead_(target.compiler == CompilerFamily::clang ? overheadOfClang : overheadOfGcc),
        files_(graph.capacity()),
        isPrecompiled_(graph.capacity()) {
    for (const UnitIndex unit : target.units) {
      for (const UnitGraph::Entry& entry : scan_.graphOf(unit).entries)
        files_[entry.file].cost += entry.sizePerEntry();
      for (const FileId file : scan_.filesOf(unit)) {
        files_[file].cost.diskBytes += static_cast<std::int64_t>(scan_.stampOf(file).size);
        files_[file].readers.push_back(unit);
      }
    }
    for (const FileInTarget& file : files_) plan_.target += file.cost;
    findMacroSetters();
  }

  PrecompilePlan choose(const std::vector<NodeId>& headers) {
    std::vector<Candidate> candidates = candidatesAmong(headers);
    std::vector<Candidate> chosen;
    while (!candidates.empty()) {
      for (Candidate& candidate : candidates) candidate.gain = gainOf(candidate);
      const auto best =
          std::ranges::max_element(candidates, {}, [&](const Candidate& one) { return worthOf(one.gain); });
      if (worthOf(best->gain) * minGainDivisor <= worthOf(plan_.target)) break;
      plan_.saves += Saving{best->gain};
      for (const NodeId file : best->reach) isPrecompiled_[file] = true;
      append(plan_.skippedUnits, best->conflicts);
      sortUnique(plan_.skippedUnits);
      std::erase_if(chosen, [&](const Candidate& earlier) {
        if (holds(best->reach, earlier.header)) best->gain += earlier.gain;
        return holds(best->reach, earlier.header);
      });
      chosen.push_back(*best);
      candidates.erase(best);
    }
    std::ranges::stable_partition(chosen, [&](const Candidate& one) { return !graph_[one.header].own; });
    for (Candidate& one : chosen)
      plan_.headers.push_back({graph_.scanned(one.header),
                               std::move(one.spelling),
                               {one.gain, std::ssize(files_[one.header].readers)}});
    if (!chosen.empty()) plan_.saves.units = std::ssize(target_.units) - std::ssize(plan_.skippedUnits);
    return std::move(plan_);
  }

private:
  struct FileInTarget {
    Cost cost;  ///< It is summed over the readers.
    std::vector<UnitIndex> readers;
  };
  struct Candidate {
    NodeId header{};
    std::string spelling;
    std::vector<NodeId> reach;  ///< It is sorted, and has only files that the target reads.
    std::vector<UnitIndex> conflicts;
    Cost gain;
  };

  std::int64_t worthOf(const Cost& cost) const {
    return scan_.timeRates() != nullptr ? cost.seconds.microseconds : cost.codeBytes;
  }

  void findMacroSetters() {
    for (const NodeId file : scan_.files()) {
      if (!graph_[file].own || files_[file].readers.empty() || !graph_.isIndexed(file)) continue;
      for (const MacroSetting& macro : graph_.namesOf(file).macros) {
        // A default for a name such as `__has_feature` only stands in for the compiler's.
        if (!macro.overrides && macro.name.starts_with("__")) continue;
        for (const MacroTest& test : graph_.testsOf(macro.name)) {
          settersByTester_[test.file].push_back(file);
        }
      }
    }
  }

  /// The units in which the header would come before a macro that configures it.
  std::vector<UnitIndex> conflictsOf(const std::vector<NodeId>& reach) const {
    std::vector<UnitIndex> units;
    for (const NodeId tester : reach) {
      const auto setters = settersByTester_.find(tester);
      if (setters == settersByTester_.end()) continue;
      for (const NodeId setter : setters->second) {
        if (holds(reach, setter)) continue;
        std::ranges::set_intersection(files_[setter].readers, files_[tester].readers,
                                      std::back_inserter(units));
      }
    }
    return sortedUnique(std::move(units));
  }

  std::vector<Candidate> candidatesAmong(const std::vector<NodeId>& headers) const {
    const Scan::Resolver resolve = scan_.resolverFor(target_.units[0]);
    std::vector<Candidate> candidates;
    for (const NodeId header : headers) {
      const auto isInTarget = [&](NodeLine at) { return !files_[at.file].readers.empty(); };
      if (files_[header].readers.size() < 2 || std::ranges::none_of(graph_[header].includedAt, isInTarget))
        continue;
      std::optional<std::string> spelling = spellingFromAnywhere(graph_, header, resolve);
      if (!spelling) continue;
      Candidate& candidate = candidates.emplace_back(Candidate{header, std::move(*spelling)});
      graph_[header].reach.forEachNotIn({}, [&](NodeId file) {
        if (!files_[file].readers.empty()) candidate.reach.push_back(file);
      });
      sortUnique(candidate.reach);
      candidate.conflicts = conflictsOf(candidate.reach);
    }
    return candidates;
  }

  /// What precompiling the file saves, if these units go without.
  Cost savingOf(NodeId id, const std::vector<UnitIndex>& skipped) const {
    const FileInTarget& file = files_[id];
    const std::int64_t spared =
        std::ssize(file.readers) -
        std::ranges::count_if(skipped, [&](UnitIndex unit) { return holds(file.readers, unit); });
    const std::int64_t users = std::ssize(target_.units) - std::ssize(skipped);
    const std::int64_t percent = 100 * spared - overhead_.toBuild - overhead_.toLoad * users;
    return file.cost * percent / (100 * std::ssize(file.readers));
  }

  Cost gainOf(const Candidate& candidate) const {
    std::vector<UnitIndex> skipped = plan_.skippedUnits;
    append(skipped, candidate.conflicts);
    sortUnique(skipped);
    Cost gain;
    for (const NodeId file : candidate.reach) {
      if (!isPrecompiled_[file]) gain += savingOf(file, skipped);
    }
    if (skipped == plan_.skippedUnits) return gain;
    for (const NodeId file : scan_.files()) {
      if (isPrecompiled_[file]) gain += savingOf(file, skipped) + -savingOf(file, plan_.skippedUnits);
    }
    return gain;
  }

  const IndexedGraph& graph_;
  const Scan& scan_;
  const BuildTarget& target_;
  Overhead overhead_;
  std::vector<FileInTarget> files_;
  std::vector<bool> isPrecompiled_;
  std::map<NodeId, std::vector<NodeId>> settersByTester_;
  PrecompilePlan plan_;
};

}  // namespace

PrecompilePlan choosePrecompiledHeaders(const IndexedGraph& graph, const BuildTarget& target,
                                        const std::vector<NodeId>& candidates) {
  if (target.units.empty()) return {};
  return HeaderChooser(graph, target).choose(candidates);
}

std::vector<PrecompiledHeader> headersToPrecompile(const IndexedGraph& graph, const ChangeHistory& history) {
  const std::vector<NodeId> candidates = precompilableHeaders(graph, history);
  std::vector<PrecompiledHeader> headers;
  for (const BuildTarget& target : targetsOf(graph.scan(), graph.root())) {
    if (target.isPrecompiled) continue;
    for (PrecompiledHeader& header : choosePrecompiledHeaders(graph, target, candidates).headers) {
      const auto known = std::ranges::find(headers, header.file, &PrecompiledHeader::file);
      if (known == headers.end()) {
        headers.push_back(std::move(header));
      } else {
        known->saves += header.saves;
      }
    }
  }
  std::ranges::stable_sort(headers, std::greater(),
                           [](const PrecompiledHeader& one) { return one.saves.codeBytes; });
  return headers;
}

}  // namespace includelens
